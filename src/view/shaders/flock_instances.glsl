// Culls the fish, writes instances for them and their shadows as fish/instancing.rs does, and counts the instances into
// the commands of the indirect draws.

struct DrawParams {
    vec4 sun_along_spine;
    vec3 head; float fish_length;
    vec3 spine; float fine_range;
    float height, radius, caster_fraction, shadow_blur;
};
layout(std140, binding = 0) uniform Draw {
    vec3 eye; float range;
    vec4 plane_normals[4];
    DrawParams draw_params[MAX_SCHOOLS];
    // For each school: the index of its finest list, the offsets of its first two lists in `words`, and the end of its
    // fish.
    uvec4 list_offsets[MAX_SCHOOLS];
};

struct Command { uint indices, instances, first_index, first_vertex, first_instance; };
layout(std430, binding = 1) buffer Commands { Command commands[]; };
layout(std430, binding = 2) writeonly buffer Instances { uint words[]; };

void write_vec4(uint at, vec4 numbers) {
    for (int part = 0; part < 4; part++) words[at + uint(part)] = floatBitsToUint(numbers[part]);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    int school = 0;
    while (school < MAX_SCHOOLS && index >= list_offsets[school].w) school++;
    if (school == MAX_SCHOOLS) return;
    Fish fish = all_fish[index];
    DrawParams params = draw_params[school];

    if (fish.variation < params.caster_fraction) {
        uint slot = atomicAdd(commands[0].instances, 1u), at = slot * 8u;
        if (slot >= MAX_SHADOWS) {
            atomicMin(commands[0].instances, MAX_SHADOWS);
        } else {
            vec3 half_body = normalize(fish.velocity) * 0.15;
            write_vec4(at, vec4(fish.position - half_body, 0.11 * params.shadow_blur));
            write_vec4(at + 4u, vec4(fish.position + half_body, -0.8 / (params.shadow_blur * params.shadow_blur)));
        }
    }

    vec3 offset = fish.position - eye;
    float eye_distance = length(offset);
    for (int side = 0; side < 4; side++) if (dot(plane_normals[side].xyz, offset) <= -params.fish_length) return;
    if (eye_distance > range) return;
    float along = clamp(dot(fish.position - params.head, params.spine), 0.0, 0.999) * 3.0;
    float self_shadowing = 0.72 + 0.28 * clamp((fish.position.y - params.height) / params.radius * 1.5, -1.0, 1.0);
    float sun = (0.3 + mix(params.sun_along_spine[int(along)], params.sun_along_spine[int(along) + 1], fract(along))
        * 0.7) * self_shadowing * (0.7 + fish.variation * 0.3);

    // The 3.5 is `FLAT_RANGE_FACTOR`. A species' lists are evenly spaced.
    uint lod = uint(eye_distance > params.fine_range) + uint(eye_distance > params.fine_range * 3.5);
    uint at = list_offsets[school].y + (list_offsets[school].z - list_offsets[school].y) * lod
        + atomicAdd(commands[list_offsets[school].x + lod].instances, 1u) * 9u;
    write_vec4(at, vec4(fish.position,
        params.fish_length * (0.8 + fish.variation * 0.4) * smoothstep(0.35, 1.2, eye_distance)));
    write_vec4(at + 4u, vec4(fish.velocity, fish.bank));
    words[at + 8u] = packUnorm4x8(vec4(fish.tail_phase, fish.alarm * fish.alarm * 0.06, 0.0, sun));
}
