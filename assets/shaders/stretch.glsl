// Spreads the finished picture over the window.

varying vec2 uv;

#ifdef VERTEX
attribute vec2 corner;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    uv = corner * 0.5 + 0.5;
}
#else
uniform sampler2D picture;

void main() {
    gl_FragColor = vec4(texture2D(picture, uv).rgb, 1.0);
}
#endif
