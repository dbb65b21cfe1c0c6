// What the flock's compute shaders share. `School` and the rules' fixed numbers are declared before this, from the
// Rust that they mirror: src/engine/flock has the reasons for every rule.

const float PI = 3.14159265;
const float TAU = 6.2831853;

struct Fish {
    vec3 position; float alarm;
    vec3 velocity; float bank;
    float stroke, variety, lap, room;
};
layout(std430, binding = 0) buffer Shoal { Fish shoal[]; };

#ifndef SHOW
struct Threat { vec3 centre; float radius; float alarm; };
layout(std140, binding = 0) uniform Step {
    vec3 field_origin; float field_spacing;
    float seconds, ceiling, threat_count;
    Threat threats[MAX_THREATS];
    School schools[MAX_SCHOOLS];
};

// One school's fish, and its cells. They are as wide as its fish see, and wrap round after `side` of them.
struct Part { uint first, end, first_cell, side; };
// Once sorted, its fish are the `count` before `end`.
struct Cell { uint count, end; };

layout(std430, binding = 1) buffer Sorted { Fish sorted[]; };
layout(std430, binding = 2) buffer Grid {
    ivec4 field_size;
    uint school_count, fish_count, cell_count, spare;
    Part parts[MAX_SCHOOLS];
    uint cursors[MAX_SCHOOLS];
    Cell cells[];
};

uint school_of(uint fish) {
    uint school = 0u;
    while (fish >= parts[school].end) school++;
    return school;
}

ivec3 place_of(uint school, vec3 point) {
    return ivec3(floor(point / schools[school].sight));
}

uint cell_at(uint school, ivec3 place) {
    uint side = parts[school].side;
    uvec3 wrapped = uvec3(place) & uvec3(side - 1u);
    return parts[school].first_cell + (wrapped.z * side + wrapped.y) * side + wrapped.x;
}

// Never zero, so it is safe to divide by.
float size_of(vec3 vector) { return sqrt(max(dot(vector, vector), 1e-12)); }
vec3 unit(vec3 vector) { return vector / size_of(vector); }
vec3 no_longer_than(vec3 vector, float limit) { return vector * min(limit / size_of(vector), 1.0); }
vec3 left_of(vec3 vector) { return vec3(vector.z, 0.0, -vector.x); }
#endif
