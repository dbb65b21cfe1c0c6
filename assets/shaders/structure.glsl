// Ships, cargo, bones and basalt: paint that rusts and gathers weed, or bare stone.

varying vec3 point;
varying vec3 facing;
// Across and up the face, in metres; and how much sun arrives, and how much light from all around.
varying vec4 face;
// Its colour, and the number of its finish.
varying vec4 paint;
varying vec3 nearby;
varying vec3 through;
varying vec3 veil;

#ifdef VERTEX
attribute vec3 position;
attribute vec2 chart;
attribute vec4 normal;
attribute vec4 color;
attribute vec4 light;
attribute vec4 glow;

void main() {
    point = position;
    facing = normal.xyz / 127.5 - 1.0;
    face = vec4(chart, light.xy / 255.0);
    paint = vec4(linear(color.rgb), color.a);
    nearby = baked_glow(glow);
    look_through_water(position, through, veil);
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
const vec2 PLATE = vec2(2.0, 1.4);

float is(float finish) {
    return step(abs(paint.a - finish), 0.5);
}

void main() {
    vec3 normal = normalize(facing);
    vec3 to_eye = eye - point;
    float near = ramp(45.0, 8.0, length(to_eye));
    float steel = step(paint.a, 2.5);
    vec4 blotch = texture2D(pattern, point.xz * 0.045 + point.y * vec2(0.05, -0.04));
    vec4 fine = texture2D(pattern, point.xz * 0.23 + point.y * vec2(0.21, -0.19));
    // Rust runs straight down.
    float runs = texture2D(pattern, point.xz * 0.21 + point.y * vec2(0.008, 0.011)).g;

    vec2 to_seam = (0.5 - abs(fract(face.xy / PLATE) - 0.5)) * PLATE;
    float edge = min(to_seam.x, to_seam.y);
    float seam = ramp(0.07 - near * 0.035, 0.01, edge) * is(1.0);
    vec2 to_rivet = vec2(edge - 0.12, (fract((to_seam.x < to_seam.y ? face.y : face.x) * 5.0) - 0.5) * 0.2);
    float rivet = ramp(0.045, 0.025, length(to_rivet)) * is(1.0) * near * near;
    float fold = clamp(sin(face.x * 15.0) * 2.0, -1.0, 1.0) * is(2.0) * near;

    float wall = 1.0 - abs(normal.y);
    float decay = blotch.g * 0.6 + fine.g * 0.22 + mix(0.5, runs, wall) * 0.55 + ramp(0.4, 0.0, edge) * is(1.0) * 0.07;
    vec3 rust = mix(vec3(0.62, 0.19, 0.035), vec3(0.2, 0.06, 0.03), ramp(0.8, 1.0, decay + fine.r * 0.1));
    vec3 albedo = paint.rgb * (0.8 + fine.g * 0.3 + runs * 0.12);
    albedo = mix(albedo, rust, (ramp(0.68, 0.84, decay) * 0.35 + ramp(0.81, 0.825, decay) * 0.6) * steel);
    albedo *= 1.0 - seam * 0.55 + rivet * 0.5 + fold * 0.2 - fine.r * 0.3 * is(3.0);
    float mossy = ramp(1.13, 1.19, normal.y * 0.55 + fine.g * 0.35 + blotch.a * 0.7) * step(paint.a, 3.5);
    albedo = mix(albedo, moss_color * (0.55 + fine.a * 0.9), mossy * 0.85);

    normal = normalize(normal + (fine.bga - 0.5) * (0.14 + is(3.0) * 0.3));
    float lit = unshaded(point);
    float sun = max(dot(normal, to_sun) * 0.75 + 0.25, 0.0) * face.z * lit * caustics(point);
    vec3 light = sun_light * sun * (0.4 + 0.6 * face.w) + ambient(normal) * (0.3 + face.w) * (0.7 + 0.3 * lit) + 0.06;
    vec3 color = albedo * (light + nearby + flare_light(point, normal));
    vec3 mirrored = reflect(-normalize(to_eye), normal);
    color += is(4.0) * face.w * (open_water(mirrored) * 0.16 + albedo * pow(max(dot(mirrored, to_sun), 0.0), 6.0));
    color = mix(color * through + veil, shine(paint.rgb, through, veil), is(5.0));
    gl_FragColor = vec4(display(color), 1.0);
}
#endif
