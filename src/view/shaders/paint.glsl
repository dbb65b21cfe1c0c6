// The 2D shapes and text of the HUD and menus. Positions are in pixels from the top left corner.

varying highp vec2 uv;
varying mediump vec4 tint;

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
// Half as wide as the atlas. Its texels are named as if it began two atlases to the right.
uniform sampler2D color_atlas;

void main() {
    // Both the tint and the pictures are premultiplied by alpha, so coverage scales all four channels.
    if (uv.x < 1.5) {
        gl_FragColor = tint * texture2D(atlas, uv).a;
    } else {
        gl_FragColor = texture2D(color_atlas, (uv - vec2(2.0, 0.0)) * 2.0) * tint.a;
    }
}
#endif
