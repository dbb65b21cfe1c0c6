// The 2D shapes and text of the HUD and menus. Positions are in pixels from the top left corner.

varying vec2 uv;
varying vec4 tint;

#ifdef VERTEX
attribute vec2 position;
attribute vec2 texel;
attribute vec4 color;

uniform vec2 screen_px;
uniform float atlas_px;

void main() {
    gl_Position = vec4((position / screen_px - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    uv = texel / atlas_px;
    tint = color / 255.0;
}
#else
uniform sampler2D atlas;

void main() {
    // The tint is premultiplied by its alpha, so coverage scales all four channels.
    gl_FragColor = tint * texture2D(atlas, uv).a;
}
#endif
