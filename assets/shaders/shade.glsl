// Soft capsules as the sun sees them, drawn into the texture that `unshaded` reads.

// Where this is, along and across the capsule, and half its length: all in radii.
varying vec3 within;
varying vec4 paint;

#ifdef VERTEX
attribute vec2 corner;
// One end, and the radius.
attribute vec4 from;
// The other end, and the darkness: negative for a fish.
attribute vec4 to;

void main() {
    vec2 start = along_sun(from.xyz);
    vec2 run = along_sun(to.xyz) - start + vec2(0.001, 0.0);
    vec2 axis = normalize(run);
    float half_length = length(run) * 0.5 / from.w;
    within = vec3(corner.x * (half_length + 1.0), corner.y, half_length);
    vec2 place = start + run * 0.5 + (axis * within.x + vec2(-axis.y, axis.x) * within.y) * from.w;
    gl_Position = vec4((place - shade_area.xy) * shade_area.z * 2.0, 0.0, 1.0);
    float height = clamp((min(from.y, to.y) + 8.0) / 32.0, 0.0, 1.0);
    paint = to.w > 0.0 ? vec4(1.0, height, 0.0, 1.0) * to.w : vec4(0.0, 0.0, -to.w, 0.0);
}
#else
void main() {
    float radius = length(vec2(max(abs(within.x) - within.z, 0.0), within.y));
    gl_FragColor = paint * ramp(1.0, 0.35, radius);
}
#endif
