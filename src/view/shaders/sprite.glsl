// Billboards with procedural shapes: halos, bubbles, sand, sparks, beams and shafts of light.

varying vec2 uv;
varying vec4 fogged_color;
// The discriminant of the `SpriteShape`, and a noise offset that varies each puff and shaft.
varying vec2 shape_variation;

#ifdef VERTEX
attribute vec2 corner;
// The sprite's centre, and its radius in metres.
attribute vec4 centre_radius;
// In xyz, the vector from the centre to one end, or zero for a round sprite. In w, the shape plus the variation.
attribute vec4 axis_shape;
// In display space, with premultiplied alpha.
attribute vec4 color;

void main() {
    vec3 world_position = centre_radius.xyz;
    if (dot(axis_shape.xyz, axis_shape.xyz) > 0.0) {
        world_position += axis_shape.xyz * corner.y;
        world_position += normalize(cross(axis_shape.xyz, eye - world_position) + 1e-6) * corner.x * centre_radius.w;
    } else {
        world_position += (eye_right * corner.x + eye_up * corner.y) * centre_radius.w;
    }
    gl_Position = view_projection * vec4(world_position, 1.0);
    uv = corner;
    shape_variation = vec2(floor(axis_shape.w), fract(axis_shape.w));
    fogged_color = color * (1.0 - fog_amount(distance(centre_radius.xyz, eye) * 0.8));
}
#else
void main() {
    float radius = length(uv);
    float soft = max(1.0 - radius, 0.0);
    float noise = texture2D(pattern, uv * (shape_variation.x > 3.5 ? vec2(0.09, 0.004) : vec2(0.11))
        + shape_variation.y + cycle * vec2(6.0, 0.0)).g;
    float coverage;
    if (shape_variation.x < 0.5) {
        // A glow.
        coverage = soft * soft * (0.45 + soft * soft * 0.9);
    } else if (shape_variation.x < 1.5) {
        // A bubble: a rim and a highlight.
        coverage = ramp(1.0, 0.88, radius) * (0.1 + ramp(0.55, 0.92, radius) * 0.75);
        coverage += ramp(0.3, 0.1, distance(uv, vec2(-0.3, 0.38)));
    } else if (shape_variation.x < 2.5) {
        // A puff.
        coverage = ramp(0.0, 0.8, soft) * ramp(0.1, 0.8, noise + soft * 0.25);
    } else if (shape_variation.x < 3.5) {
        // A streak with a bright core.
        float across = 1.0 - abs(uv.x);
        coverage = across * across * (0.5 + across * across) * ramp(1.0, 0.9, abs(uv.y));
    } else if (shape_variation.x > 4.5) {
        // A ring, sharp outside and soft within.
        coverage = ramp(1.0, 0.95, radius) * pow(min(radius, 1.0), 9.0);
    } else {
        // A shaft, which fades on its way down.
        coverage = ramp(1.0, 0.0, abs(uv.x)) * ramp(-1.0, 0.5, uv.y) * ramp(1.0, 0.75, uv.y);
        coverage *= ramp(0.2, 0.8, noise);
    }
    gl_FragColor = fogged_color * coverage;
}
#endif
