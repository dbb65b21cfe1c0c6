// Blob shadows: soft capsules projected along the sun, into the shadow map that `shadow_visibility` reads.

// The fragment's position along and across the capsule, and half the capsule's length, all in radii.
varying vec3 capsule_position;
varying vec4 channels;

#ifdef VERTEX
attribute vec2 corner;
// One end of the capsule, and its radius.
attribute vec4 from;
// The other end, and the darkness, which is negative for a fish.
attribute vec4 to;

void main() {
    vec2 start = project_along_sun(from.xyz);
    vec2 segment = project_along_sun(to.xyz) - start + vec2(0.001, 0.0);
    vec2 axis = normalize(segment);
    float half_length = length(segment) * 0.5 / from.w;
    capsule_position = vec3(corner.x * (half_length + 1.0), corner.y, half_length);
    vec2 ground_position = start + segment * 0.5
        + (axis * capsule_position.x + vec2(-axis.y, axis.x) * capsule_position.y) * from.w;
    gl_Position = vec4((ground_position - shadow_map_area.xy) * shadow_map_area.z * 2.0, 0.0, 1.0);
    float height = clamp((min(from.y, to.y) + 8.0) / 32.0, 0.0, 1.0);
    channels = to.w > 0.0 ? vec4(1.0, height, 0.0, 1.0) * to.w : vec4(0.0, 0.0, -to.w, 0.0);
}
#else
void main() {
    float radius = length(vec2(max(abs(capsule_position.x) - capsule_position.z, 0.0), capsule_position.y));
    gl_FragColor = channels * ramp(1.0, 0.35, radius);
}
#endif
