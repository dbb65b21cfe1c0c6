// Billboards: halos, bubbles, sand, sparks, beams and shafts of light. A pixel is two texture reads, since sprites
// cover the screen several times over.

// The corner, from -1 to 1; the discriminant of the `SpriteShape`; and a noise offset that varies each puff and shaft.
varying mediump vec4 corner_shape;
varying mediump vec4 fogged_color;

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
    corner_shape = vec4(corner, floor(axis_shape.w), fract(axis_shape.w));
    fogged_color = color * (1.0 - fog_amount(distance(centre_radius.xyz, eye) * 0.8 / visibility));
}
#else
// A row of eight tiles, from sprite_shapes.rs. Red is the root of the coverage, and green how much noise it lets through.
uniform mediump sampler2D shapes;

void main() {
    highp vec4 exact = corner_shape;
    // The outermost texels of a tile are empty, and the corners fall on their middles.
    vec2 shape = texture2D(shapes, (exact.xy * (63.5 / 128.0) + 0.5 + vec2(exact.z, 0.0)) * vec2(0.125, 1.0)).rg;
    // A shaft's noise is drawn out along it.
    highp vec2 stretch = corner_shape.z > 3.5 ? vec2(0.09, 0.004) : vec2(0.11);
    float noise = texture2D(pattern, exact.xy * stretch + exact.w + vec2(cycle * 6.0, 0.0)).g;
    gl_FragColor = fogged_color * (shape.r * shape.r * 1.5 * ramp(0.1, 0.8, noise + shape.g - 0.2));
}
#endif
