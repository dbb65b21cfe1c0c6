// The terrain: rippled sand and layered rock, textured procedurally.

varying vec3 world_position;
varying vec3 world_normal;
// Baked sunlight, baked ambient light, and the blend from sand to rock.
varying vec3 baked;
varying vec3 baked_light;
varying vec3 transmittance;
varying vec3 inscatter;

#ifdef VERTEX
attribute vec3 position;
attribute vec4 normal;
attribute vec4 light;
attribute vec4 static_light;

void main() {
    world_position = position;
    world_normal = normal.xyz / 127.5 - 1.0;
    baked = light.xyz / 255.0;
    baked.y *= light.w / 255.0;
    baked_light = decode_static_light(static_light);
    water_transport(position, transmittance, inscatter);
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
void main() {
    vec3 normal = normalize(world_normal);
    float detail_fade = ramp(34.0, 6.0, distance(world_position, eye));
    vec4 broad = texture2D(pattern, world_position.xz * 0.017);
    // The lookup is slanted, so that the detail varies on walls as well as on floors.
    vec4 fine = texture2D(pattern, world_position.xz * 0.19 + world_position.y * vec2(0.23, -0.17));

    float wave = dot(world_position.xz, vec2(7.0, 9.5)) + broad.b * 34.0 + broad.g * 9.0 + fine.g * 1.3;
    float ripple = (sin(wave) + 0.35 * sin(wave * 2.0)) * detail_fade * (0.35 + broad.a);
    vec3 sand_normal = normal + vec3(0.6, 0.0, 0.8) * ripple * 0.36;
    vec3 sand = sand_color * (0.84 + broad.g * 0.24 + fine.g * 0.08 + ripple * 0.085);

    // Rock is in horizontal strata. Each bulges, and has a dark seam beneath it.
    float height = world_position.y * 1.7 + broad.g * 3.0 + fine.g * 0.45;
    float layer = texture2D(pattern, vec2(height * 0.045, 0.37)).g;
    float bed = fract(height + layer * 2.0);
    float wall = ramp(0.9, 0.55, abs(normal.y));
    float seam = ramp(0.22, 0.0, min(bed, (1.0 - bed) * 3.0)) * wall * (0.4 + 0.6 * detail_fade);
    vec3 rock_normal = normal + vec3(0.0, (bed - 0.35) * wall * 0.7, 0.0) + (fine.bga - 0.5) * 0.7;
    vec3 rock = rock_color * mix(vec3(0.62, 0.6, 0.78), vec3(1.35, 1.2, 1.0), ramp(0.3, 0.7, layer));
    rock *= (0.8 + fine.g * 0.45) * (1.0 - seam * 0.42) * (1.0 - fine.r * 0.4 * (1.0 - wall));
    float moss_blend = ramp(0.98, 1.08, normal.y * 0.62 + fine.g * 0.5 + broad.a * 0.45);
    rock = mix(rock, moss_color * (0.55 + fine.a * 0.9), moss_blend);

    float rock_blend = ramp(0.42, 0.58, baked.z + (fine.g - 0.5) * 0.5);
    normal = normalize(mix(sand_normal, rock_normal, rock_blend));
    float unshadowed = shadow_visibility(world_position);
    float sun = max(dot(normal, to_sun) * 0.85 + 0.15, 0.0) * baked.x * unshadowed * caustics(world_position);
    vec3 light = sun_light * sun * (0.4 + 0.6 * baked.y)
        + hemisphere_ambient(normal) * baked.y * (0.7 + 0.3 * unshadowed);
    light += baked_light + dynamic_lighting(world_position, normal);
    gl_FragColor = vec4(to_display(mix(sand, rock, rock_blend) * light * transmittance + inscatter), 1.0);
}
#endif
