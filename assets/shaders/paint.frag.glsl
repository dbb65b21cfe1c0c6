#version 100
// Lower precision cannot address single texels of the atlas.
precision highp float;

uniform sampler2D atlas;

varying vec2 uv;
varying vec4 tint;

void main() {
    // The tint is premultiplied by its alpha, so coverage scales all four channels.
    gl_FragColor = tint * texture2D(atlas, uv).a;
}
