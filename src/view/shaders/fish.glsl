// Instanced fish, animated and lit in the vertex shader. The mesh is 1 long, with its nose towards -Z.

varying mediump vec3 vertex_color;

#ifdef VERTEX
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
attribute vec4 material;
// The fish's position, and its length in metres.
attribute vec4 position_length;
// The fish's velocity, and its bank angle in radians.
attribute vec4 velocity_bank;
// The tail's phase, the flash, how far the fish has sunk into its school's colour, and the sunlight, each from 0 to 255.
attribute vec4 state;

void main() {
    vec4 unit_state = state / 255.0;
    // A wave runs from the nose to the tail, and grows on the way.
    float along = position.z + 0.5;
    float phase = (unit_state.x - along * 0.7) * TAU;
    float amplitude = (0.018 + along * along * 0.11) * (1.0 + unit_state.y * 0.5);
    vec3 bent = position + vec3(sin(phase) * amplitude, 0.0, 0.0);
    vec3 bent_normal = normal + vec3(0.0, 0.0, normal.x * cos(phase) * amplitude * 4.4);

    vec3 back = -normalize(velocity_bank.xyz);
    vec3 level_right = normalize(vec3(back.z, 0.0, -back.x));
    vec3 level_up = cross(back, level_right);
    vec3 right = level_right * cos(velocity_bank.w) + level_up * sin(velocity_bank.w);
    mat3 basis = mat3(right, cross(back, right), back);
    vec3 world_position = position_length.xyz + basis * bent * position_length.w;
    gl_Position = view_projection * vec4(world_position, 1.0);

    vec3 to_eye = normalize(eye - world_position);
    vec3 world_normal = normalize(basis * bent_normal);
    // Fins are thin enough to be lit alike from either side. The flat body of a far fish shows its near flank.
    if (material.z > 192.0) world_normal = normalize(to_eye + to_sun * 0.5);
    else if (material.z > 0.0) world_normal = faceforward(world_normal, -to_eye, world_normal);

    float gloss = material.y / 255.0;
    vec3 albedo = to_linear(color.rgb) * 1.08;
    vec3 light = sun_light * unit_state.w * (dot(world_normal, to_sun) * 0.36 + 0.44)
        + hemisphere_ambient(world_normal) * (0.5 + 0.5 * unit_state.w);
    vec3 lit = albedo * (light + dynamic_lighting(world_position, world_normal));
    // Scales are mirrors. A flank glints when it tips towards the sun.
    float specular = pow(max(dot(world_normal, normalize(to_sun + to_eye)), 0.0), 12.0);
    float glint = gloss * ramp(0.1, 0.45, world_normal.y) * ramp(0.75, 0.5, world_normal.y);
    lit += gloss * water_color(reflect(-to_eye, world_normal)) * 0.5
        + (sun_light * 0.6 + water_above * 0.4) * unit_state.w * (gloss * specular * 0.9 + glint * 0.55);

    vec3 transmittance, inscatter;
    water_transport(world_position, transmittance, inscatter);
    // Deep in a school, little light arrives but the water's own.
    vec3 shade = mix(water_below, water_level, 0.3) * (0.75 - 0.4 * albedo.r * (1.0 - albedo.b))
        + albedo * (sun_light * (0.03 + 0.1 * (1.0 - gloss)) + ambient_light * 0.06 + material.x / 255.0 * 0.15);
    float sunk = unit_state.z * (0.95 - 0.5 * glint);
    vec3 own = mix(lit * transmittance + inscatter, emissive(albedo, transmittance, inscatter), material.x / 255.0);
    // Flanks flash more than backs, and in time with the tail, so that a flash is still made of fish.
    float flash = unit_state.y * (1.05 + 0.6 * sin(unit_state.x * TAU)) * (0.35 + 0.9 * sqrt(max(albedo.r, albedo.b)));
    // A glow comes from the pale flanks, and less of it from deep in a school.
    float glow = fish_light.a * min(albedo.g, albedo.b) * (0.16 - 0.14 * sunk);
    vec3 emitted = fish_light.rgb * ((flash + glow) * sqrt(max(transmittance.b, 0.0)));
    vertex_color = to_display(mix(own, shade * transmittance + inscatter, sunk) + emitted);
}
#else
void main() {
    gl_FragColor = vec4(vertex_color, 1.0);
}
#endif
