// Keeping a fish out of rock, floor and air, as in solids.rs.

// Millimetres, two to a word.
layout(std430, binding = 3) readonly buffer Field { int field[]; };

float stored(int index) {
    return float(bitfieldExtract(field[index >> 1], (index & 1) * 16, 16));
}

float field_distance(vec3 point) {
    if (field_size.x == 0) return 1e9;
    vec3 place = clamp((point - field_origin) / field_spacing, vec3(0.0), vec3(field_size.xyz - 1));
    ivec3 low = min(ivec3(place), field_size.xyz - 2);
    vec3 within = place - vec3(low);
    ivec4 corners = ivec4((low.z * field_size.x + low.x) * field_size.y + low.y)
        + ivec4(0, 1, field_size.x, field_size.x + 1) * field_size.y;
    vec4 edges;
    for (int edge = 0; edge < 4; edge++) edges[edge] = mix(stored(corners[edge]), stored(corners[edge] + 1), within.y);
    return mix(mix(edges.x, edges.y, within.x), mix(edges.z, edges.w, within.x), within.z) / 1000.0;
}

float open_distance(vec3 point) {
    return min(field_distance(point), ceiling - point.y);
}

bool is_clear(vec3 from, vec3 way, float reach, float radius, float room) {
    return (reach + radius <= room || open_distance(from + way * reach) >= radius)
        && (reach / 2.0 + radius <= room || open_distance(from + way * reach / 2.0) >= radius);
}

// If the way ahead is blocked, the wish becomes the first clear direction of a Fibonacci sphere.
vec3 avoid_solids(uint own, inout Fish fish, vec3 wish) {
    vec3 course = fish.velocity + wish, ahead = unit(course);
    float speed = min(size_of(course) * 0.5, schools[own].max_speed), clearance = schools[own].clearance;
    float reach = speed * FORESIGHT_SECONDS + clearance;
    if (fish.room >= reach + clearance) return wish;
    fish.room = min(open_distance(fish.position), MOST_ROOM) * TRUST;
    float radius = min(clearance, fish.room / TRUST + SKIN);
    if (is_clear(fish.position, ahead, reach, radius, fish.room)) return wish;

    speed = max(speed, schools[own].min_speed);
    vec3 side = abs(ahead.y) < 0.999999 ? normalize(left_of(ahead)) : vec3(1.0, 0.0, 0.0), up = cross(ahead, side);
    for (int index = 1; index < 64; index++) {
        float along = 1.0 - 2.0 * float(index) / 63.0, angle = fract(float(index) * 0.381966) * TAU;
        vec3 way = (side * cos(angle) + up * sin(angle)) * sqrt(max(1.0 - along * along, 0.0)) + ahead * along;
        if (abs(way.y) <= schools[own].steepest && is_clear(fish.position, way, reach, radius, fish.room)) return way * speed;
    }
    return -ahead * speed;
}

// Where a fish that swims from `from` to `to` ends up: there, in open water close by, or where it was.
vec3 settle(vec3 from, vec3 to) {
    for (int attempt = 0; attempt < 4; attempt++) {
        to.y = min(to.y, ceiling - SKIN);
        float clearance = field_distance(to);
        if (clearance >= SKIN) return to;
        vec3 slope;
        for (int axis = 0; axis < 3; axis++) {
            vec3 reach = mat3(field_spacing * 0.5)[axis];
            slope[axis] = field_distance(to + reach) - field_distance(to - reach);
        }
        to += unit(slope) * (SKIN * 1.2 - clearance);
    }
    return from;
}
