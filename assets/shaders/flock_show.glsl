// Lists the fish in view and their shadows as instances, as cast.rs does, and counts them into the draws' commands.

struct Casting {
    vec4 suns;
    vec3 head; float fish_length;
    vec3 spine; float fine_range;
    float height, radius, casters, blur;
};
layout(std140, binding = 0) uniform Show {
    vec3 eye; float range;
    vec4 sides[4];
    Casting castings[MAX_SCHOOLS];
    // For each school: its list of near fish, where that and the far one start in `words`, and the end of its fish.
    uvec4 places[MAX_SCHOOLS];
};

struct Command { uint indices, instances, first_index, first_vertex, first_instance; };
layout(std430, binding = 1) buffer Commands { Command commands[]; };
layout(std430, binding = 2) writeonly buffer Instances { uint words[]; };

void put(uint at, vec4 numbers) {
    for (int part = 0; part < 4; part++) words[at + uint(part)] = floatBitsToUint(numbers[part]);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    int school = 0;
    while (school < MAX_SCHOOLS && index >= places[school].w) school++;
    if (school == MAX_SCHOOLS) return;
    Fish fish = shoal[index];
    Casting casting = castings[school];

    if (fish.variety < casting.casters) {
        uint at = atomicAdd(commands[0].instances, 1u) * 8u;
        vec3 half_body = normalize(fish.velocity) * 0.15;
        put(at, vec4(fish.position - half_body, 0.11 * casting.blur));
        put(at + 4u, vec4(fish.position + half_body, -0.8 / (casting.blur * casting.blur)));
    }

    vec3 offset = fish.position - eye;
    float far = length(offset);
    for (int side = 0; side < 4; side++) if (dot(sides[side].xyz, offset) <= -casting.fish_length) return;
    if (far > range) return;
    float along = clamp(dot(fish.position - casting.head, casting.spine), 0.0, 0.999) * 3.0;
    float lofty = 0.72 + 0.28 * clamp((fish.position.y - casting.height) / casting.radius * 1.5, -1.0, 1.0);
    float sun = (0.3 + mix(casting.suns[int(along)], casting.suns[int(along) + 1], fract(along)) * 0.7) * lofty;

    bool is_far = far > casting.fine_range;
    uint at = (is_far ? places[school].z : places[school].y) + atomicAdd(commands[places[school].x + uint(is_far)].instances, 1u) * 9u;
    put(at, vec4(fish.position, casting.fish_length * (0.8 + fish.variety * 0.4) * smoothstep(0.35, 1.2, far)));
    put(at + 4u, vec4(fish.velocity, fish.bank));
    words[at + 8u] = packUnorm4x8(vec4(fish.stroke, fish.alarm, fish.variety, sun));
}
