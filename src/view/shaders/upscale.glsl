// Scales the scene's finished image to the window.

varying highp vec2 uv;

#ifdef VERTEX
attribute vec2 corner;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    uv = corner * 0.5 + 0.5;
}
#else
uniform sampler2D scene;

void main() {
    gl_FragColor = vec4(texture2D(scene, uv).rgb, 1.0);
}
#endif
