#version 100
// Flat shapes and text. Positions are in pixels from the top left corner.
precision highp float;

attribute vec2 position;
attribute vec2 texel;
attribute vec4 color;

uniform vec2 screen_px;
uniform float atlas_px;

varying vec2 uv;
varying vec4 tint;

void main() {
    gl_Position = vec4((position / screen_px - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    uv = texel / atlas_px;
    tint = color / 255.0;
}
