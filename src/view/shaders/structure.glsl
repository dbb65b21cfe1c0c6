// Structures (ships, cargo, bones and basalt): paint that rusts and gathers weed, or bare stone. All light but the
// sun's is summed at the vertices.

varying highp vec3 world_position;
// Texture coordinates across and up the face, in metres.
varying highp vec2 face_position;
// The normal, and how much of the fine detail shows.
varying mediump vec4 surface;
// The linear colour, and the discriminant of the `SurfaceFinish`.
varying mediump vec4 color_finish;
// The sunlight, and all other light, that a white surface would send to the eye.
varying mediump vec3 direct;
varying mediump vec3 indirect;
// Fog, reflections and a lamp's own glow.
varying mediump vec3 added;

#ifdef VERTEX
attribute vec3 position;
attribute vec2 uv;
attribute vec4 normal;
attribute vec4 color;
// Baked sunlight and baked ambient light.
attribute vec4 light;
attribute vec4 static_light;

void main() {
    vec3 unit_normal = normal.xyz / 127.5 - 1.0, albedo = to_linear(color.rgb), transmittance, fog;
    float ambient = light.y / 255.0;
    water_transport(position, transmittance, fog);
    world_position = position;
    face_position = uv;
    surface = vec4(unit_normal, ramp(45.0, 8.0, distance(position, eye)));
    color_finish = vec4(albedo, color.a);

    vec3 all = hemisphere_ambient(unit_normal) * (0.3 + ambient) + 0.06 + decode_static_light(static_light)
        + dynamic_lighting(position, unit_normal);
    if (color.a == 4.0) {
        vec3 reflected = reflect(normalize(position - eye), unit_normal);
        all += ambient * pow(max(dot(reflected, to_sun), 0.0), 6.0);
        fog += ambient * water_color(reflected) * 0.16 * transmittance;
    } else if (color.a == 5.0) {
        fog = emissive(albedo, transmittance, fog);
        transmittance = vec3(0.0);
    }
    direct = sun_light * light.x / 255.0 * (0.4 + 0.6 * ambient) * transmittance;
    indirect = all * transmittance;
    added = fog;
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
const highp vec2 PLATE = vec2(2.0, 1.4);

float has_finish(float finish) {
    return float(abs(color_finish.a - finish) < 0.5);
}

void main() {
    float detail = surface.a, is_plated = has_finish(1.0), is_stone = has_finish(3.0);
    vec4 blotch = texture2D(pattern, world_position.xz * 0.045 + world_position.y * vec2(0.05, -0.04));
    vec4 fine = texture2D(pattern, world_position.xz * 0.23 + world_position.y * vec2(0.21, -0.19));
    // Rust runs straight down.
    float streaks = texture2D(pattern, world_position.xz * 0.21 + world_position.y * vec2(0.008, 0.011)).g;

    // Plates have seams, and a row of rivets along each. Corrugated sheets have folds.
    vec2 in_plate = fract(face_position / PLATE);
    vec2 to_seam = vec2(1.0, 0.7) - abs(in_plate - 0.5) * vec2(2.0, 1.4);
    float edge = min(to_seam.x, to_seam.y);
    float seam = linear_step(1.0, 0.0, (edge - 0.012) * (18.0 + detail * 28.0));
    float along_seam = fract(to_seam.x < to_seam.y ? in_plate.y * 7.0 : in_plate.x * 10.0);
    vec2 to_rivet = vec2(edge * 5.0 - 0.6, along_seam - 0.5);
    float rivet = linear_step(0.048, 0.017, dot(to_rivet, to_rivet)) * detail * detail;
    float in_fold = fract(face_position.x * 2.387 + 0.25);
    float fold = clamp(2.8 - abs(in_fold - 0.5) * 11.2, -1.0, 1.0) * has_finish(2.0) * detail;

    float decay = blotch.g * 0.6 + fine.g * 0.22 + mix(streaks, 0.5, abs(surface.y)) * 0.55
        + linear_step(0.35, 0.05, edge) * is_plated * 0.07;
    vec3 rust = vec3(0.62, 0.19, 0.035) - vec3(0.42, 0.13, 0.005) * linear_step(0.82, 0.98, decay + fine.r * 0.1);
    float rusted = linear_step(0.7, 0.82, decay) * 0.35 + linear_step(0.811, 0.824, decay) * 0.6;
    vec3 albedo = color_finish.rgb * (0.8 + fine.g * 0.3 + streaks * 0.12);
    albedo = mix(albedo, rust, color_finish.a < 2.5 ? rusted : 0.0);
    albedo *= 1.0 + (rivet * 0.5 - seam * 0.55) * is_plated + fold * 0.2 - fine.r * 0.3 * is_stone;
    float moss = linear_step(1.135, 1.185, surface.y * 0.55 + fine.g * 0.35 + blotch.a * 0.7);
    albedo = mix(albedo, moss_color * (0.55 + fine.a * 0.9), color_finish.a < 3.5 ? moss * 0.85 : 0.0);

    vec3 normal = surface.xyz + (fine.bga - 0.5) * (0.14 + is_stone * 0.3);
    float facing = dot(normal, to_sun) * inversesqrt(max(dot(normal, normal), 0.001));
    highp vec2 beam = project_along_sun(world_position);
    float unshadowed = shadow_visibility(beam, world_position.y);
    float sun = clamp(facing * 0.75 + 0.25, 0.0, 1.0) * unshadowed * caustics(beam);
    gl_FragColor = vec4(to_display(albedo * (direct * sun + indirect * (0.77 + 0.23 * unshadowed)) + added), 1.0);
}
#endif
