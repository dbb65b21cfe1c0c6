// What the flock's compute shaders share. `School` and the flocking constants are generated from the Rust, and declared
// before this file. src/engine/flock has the reasons for every rule.
// Throughout, `own` is the index of the school of the fish being stepped.

const float PI = 3.14159265;
const float TAU = 6.2831853;

struct Fish {
    vec3 position; float alarm;
    vec3 velocity; float bank;
    float tail_phase, variation, lap, free_distance;
};
layout(std430, binding = 0) buffer FishBuffer { Fish all_fish[]; };

#ifndef INSTANCES
struct Threat { vec3 centre; float radius; float alarm; };
layout(std140, binding = 0) uniform Step {
    vec3 field_origin; float field_spacing;
    float seconds, ceiling, threat_count;
    Threat threats[MAX_THREATS];
    School schools[MAX_SCHOOLS];
};

// One school's range of fish, and its grid. A cell is as wide as the fish's sight, and the grid wraps after `side`
// cells.
struct Partition { uint first, end, first_cell, side; };
// After the sort, a cell's fish are the `count` entries of `sorted` before `end`.
struct Cell { uint count, end; };

layout(std430, binding = 1) buffer Sorted { Fish sorted[]; };
layout(std430, binding = 2) buffer Grid {
    ivec4 field_size;
    uint school_count, fish_count, cell_count, padding;
    Partition partitions[MAX_SCHOOLS];
    uint cursors[MAX_SCHOOLS];
    Cell cells[];
};

uint school_of(uint fish) {
    uint school = 0u;
    while (fish >= partitions[school].end) school++;
    return school;
}

ivec3 cell_coordinates(uint school, vec3 point) {
    return ivec3(floor(point / schools[school].sight));
}

uint cell_index(uint school, ivec3 coordinates) {
    uint side = partitions[school].side;
    uvec3 wrapped = uvec3(coordinates) & uvec3(side - 1u);
    return partitions[school].first_cell + (wrapped.z * side + wrapped.y) * side + wrapped.x;
}

// A length that is never zero, and so is safe to divide by.
float safe_length(vec3 vector) { return sqrt(max(dot(vector, vector), 1e-12)); }
vec3 safe_normalize(vec3 vector) { return vector / safe_length(vector); }
vec3 clamp_length(vec3 vector, float limit) { return vector * min(limit / safe_length(vector), 1.0); }
vec3 left_of(vec3 vector) { return vec3(vector.z, 0.0, -vector.x); }
#endif
