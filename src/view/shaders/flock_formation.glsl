// A fish's station: the moving point in its school's shape that it follows, as in engine/flock/formation.rs.

struct Station { vec3 position, velocity, acceleration; float laps_per_second; };

// The sine and cosine of an angle in turns, by the same parabolic approximation as on the CPU.
vec2 sine_and_cosine(float turns) {
    vec2 centred = fract(vec2(turns, turns + 0.25)) - 0.5;
    vec2 parabola = centred * (abs(centred) * 16.0 - 8.0);
    return parabola * (abs(parabola) * 0.225 + 0.775);
}

// A track's height above the spine in radii, and its distance to the side in metres.
vec2 track_of(uint own, float variation) {
    float rank = mix(schools[own].open_below, schools[own].open_above, fract(variation * 32.0));
    float slope = 0.79 - 0.11 * schools[own].roundness;
    float height = rank * (rank * rank * rank * rank * (0.97 - slope) + slope);
    float spine = schools[own].joints[9].w;
    float widest = sqrt(1.0 - height * height) * schools[own].radius;
    float area = widest * (widest * PI + 2.0 * spine) * fract(variation * 2048.0);
    return vec2(height, max((sqrt(area * PI + spine * spine) - spine) / PI, 0.02));
}

// The position, velocity and forward direction of the spine at a distance behind the leader.
mat3 along_spine(uint own, float from_leader) {
    mat3 spine = mat3(schools[own].joints[0].xyz, schools[own].joints[1].xyz, schools[own].joints[2].xyz);
    for (int front = 0; front < 9; front += 3) {
        float start = schools[own].joints[front].w;
        float passed = clamp((from_leader - start) / max(schools[own].joints[front + 3].w - start, 0.01), 0.0, 1.0);
        for (int part = 0; part < 3; part++) {
            spine[part] += (schools[own].joints[front + 3 + part].xyz - schools[own].joints[front + part].xyz) * passed;
        }
    }
    return spine;
}

Station station_of(uint own, float variation, float lap) {
    vec2 track = track_of(own, variation);
    float spine_length = schools[own].joints[9].w, radius = schools[own].radius, weave = schools[own].weave;
    float half_lap = track.y * PI + spine_length;
    float side = lap <= 0.5 ? 1.0 : -1.0;
    float from_middle = (lap * 2.0 + (side + 1.0) * 0.5 - 1.5) * half_lap;
    float straight = clamp(from_middle, -spine_length / 2.0, spine_length / 2.0);
    vec2 bend = sine_and_cosine((from_middle - straight) / (track.y * TAU));
    float from_leader = spine_length / 2.0 - straight * side;

    mat3 spine = along_spine(own, from_leader);
    vec3 forward = safe_normalize(spine[2]), left = left_of(forward);
    vec3 outward = (left * bend.y + forward * bend.x) * side;
    vec3 onward = (forward * bend.y - left * bend.x) * side;
    float speed = min(track.y * BEND_RATE + schools[own].inner_speed, schools[own].outer_speed);
    float roundness = schools[own].roundness;
    float bending = min(abs(bend.x) * 4.0 + roundness * roundness * roundness, 1.0);

    vec2 swing = sine_and_cosine(track.x * 0.3 - from_leader / (WEAVE_LENGTH * radius) + schools[own].weave_phase);
    float weave_speed = weave * WEAVE_HERTZ * TAU;
    return Station(
        spine[0] + outward * track.y + left * swing.x * weave
            + vec3(0.0, track.x * radius + swing.y * weave * 0.3, 0.0),
        spine[1] + onward * speed + left * swing.y * weave_speed - vec3(0.0, swing.x * weave_speed * 0.3, 0.0),
        outward * (-bending * speed * speed / max(track.y, 0.4)),
        speed / (half_lap * 2.0)
    );
}
