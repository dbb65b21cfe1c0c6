// Blob shadows: soft capsules projected along the sun, into the shadow map that `shadow_visibility` reads.

// The fragment's position along and across the capsule, and half the capsule's length, all in radii.
varying mediump vec3 capsule_position;
varying mediump vec4 channels;

#ifdef VERTEX
attribute vec2 corner;
// One end of the capsule, and its radius.
attribute vec4 from;
// The other end, and the darkness, which is negative for a fish.
attribute vec4 to;

vec2 to_clip_space(vec2 ground) {
    return (ground * shadow_map_transform.z + shadow_map_transform.xy) * 2.0 - 1.0;
}

void main() {
    vec2 start = project_along_sun(from.xyz);
    vec2 segment = project_along_sun(to.xyz) - start + vec2(0.001, 0.0);
    vec2 axis = normalize(segment), middle = start + segment * 0.5;
    float half_length = length(segment) * 0.5 / from.w;
    vec2 offset = corner * vec2(half_length + 1.0, 1.0);
    capsule_position = vec3(offset, half_length);
    gl_Position = vec4(to_clip_space(middle + (axis * offset.x + vec2(-axis.y, axis.x) * offset.y) * from.w), 0.0, 1.0);

    // A shadow has faded before it touches the map's edge, whose texels stand for all that lies beyond.
    vec2 reach = abs(to_clip_space(middle)) + (half_length + 1.0) * from.w * shadow_map_transform.z * 2.0;
    float darkness = to.w * ramp(0.99, 0.83, max(reach.x, reach.y));
    float height = clamp((min(from.y, to.y) + 8.0) / 32.0, 0.0, 1.0);
    channels = darkness > 0.0 ? vec4(1.0, height, 0.0, 1.0) * darkness : vec4(0.0, 0.0, -darkness, 0.0);
}
#else
void main() {
    float radius = length(vec2(max(abs(capsule_position.x) - capsule_position.z, 0.0), capsule_position.y));
    gl_FragColor = channels * ramp(1.0, 0.35, radius);
}
#endif
