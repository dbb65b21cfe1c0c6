// The terrain: rippled sand and layered rock, textured procedurally. All light but the sun's is summed at the vertices.

varying highp vec3 world_position;
// The normal, and the blend from sand to rock.
varying mediump vec4 surface;
// The sunlight that a white surface would send to the eye, and how much of the fine detail shows.
varying mediump vec4 direct;
// The same for all other light, and the share of it that is the sky's, which shadows dim.
varying mediump vec4 indirect;
varying mediump vec3 inscatter;

#ifdef VERTEX
attribute vec3 position;
attribute vec4 normal;
// Baked sunlight, baked ambient light, the blend from sand to rock, and what a roof leaves of the ambient light.
attribute vec4 light;
attribute vec4 static_light;

void main() {
    vec3 unit_normal = normal.xyz / 127.5 - 1.0, transmittance, fog;
    float ambient = light.y * light.w / 65025.0;
    water_transport(position, transmittance, fog);
    vec3 sky = hemisphere_ambient(unit_normal) * ambient;
    vec3 all = sky + decode_static_light(static_light) + dynamic_lighting(position, unit_normal);

    world_position = position;
    surface = vec4(unit_normal, light.z / 255.0);
    direct = vec4(sun_light * light.x / 255.0 * (0.4 + 0.6 * ambient) * transmittance,
        ramp(34.0, 6.0, distance(position, eye)));
    indirect = vec4(all * transmittance, 0.3 * sky.g / (all.g + 0.001));
    inscatter = fog;
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
void main() {
    float detail = direct.a;
    vec4 broad = texture2D(pattern, world_position.xz * 0.017);
    // The lookup is slanted, so that the detail varies on walls as well as on floors.
    vec4 fine = texture2D(pattern, world_position.xz * 0.19 + world_position.y * vec2(0.23, -0.17));

    // A ripple is a wave with one steep side.
    highp float crests = dot(world_position.xz, vec2(1.114, 1.512)) + (broad.b * 5.411 + broad.g * 1.432 + fine.g * 0.207);
    float phase = fract(crests);
    phase = phase * 2.0 - 1.0;
    float squared = phase * phase;
    float ripple = (phase * squared - phase) * (squared * 4.9 + 1.1) * (detail * broad.a + detail * 0.35);
    vec3 sand = sand_color * (0.84 + broad.g * 0.24 + fine.g * 0.08 + ripple * 0.085);

    // Rock is in horizontal strata. Each bulges, and has a dark seam beneath it.
    highp float height = world_position.y * 1.7 + (broad.g * 3.0 + fine.g * 0.45);
    float layer = texture2D(pattern, vec2(height * 0.045, 0.37)).g;
    float bed = fract(height + layer * 2.0);
    float wall = linear_step(0.87, 0.58, abs(surface.y));
    float seam = max(linear_step(0.2, 0.02, bed), linear_step(0.935, 0.993, bed)) * wall * (0.168 + 0.252 * detail);
    vec3 rock = rock_color * (vec3(0.62, 0.6, 0.78) + vec3(0.73, 0.6, 0.22) * linear_step(0.34, 0.66, layer));
    rock *= (0.8 + fine.g * 0.45) * (1.0 - seam - fine.r * (0.4 - 0.4 * wall));
    float moss = linear_step(0.99, 1.07, surface.y * 0.62 + fine.g * 0.5 + broad.a * 0.45);
    rock = mix(rock, moss_color * (0.55 + fine.a * 0.9), moss);

    float rockiness = linear_step(0.685, 0.815, surface.a + fine.g * 0.5);
    vec3 rock_bump = fine.bga * 0.7 - 0.35;
    rock_bump.y += (bed * 0.7 - 0.245) * wall;
    vec3 normal = surface.xyz + mix(vec3(0.216, 0.0, 0.288) * ripple, rock_bump, rockiness);
    float facing = dot(normal, to_sun) * inversesqrt(max(dot(normal, normal), 0.001));

    highp vec2 beam = project_along_sun(world_position);
    float unshadowed = shadow_visibility(beam, world_position.y);
    float sun = clamp(facing * 0.85 + 0.15, 0.0, 1.0) * unshadowed * caustics(beam);
    vec3 light = direct.rgb * sun + indirect.rgb * (1.0 + indirect.a * (unshadowed - 1.0));
    gl_FragColor = vec4(to_display(mix(sand, rock, rockiness) * light + inscatter), 1.0);
}
#endif
