// One boids step for one fish, as in engine/flock/boids.rs and steering.rs.

// The most fish of one cell that count as neighbours, which bounds the cost in a crowd.
const uint MAX_FISH_PER_CELL = 48u;
// How far fish may stray from their school's shape and still be avoided by other schools, in metres.
const float STRAY_DISTANCE = 4.0;

struct NeighbourSums { vec3 pull, flow; float weight, alarm; };

// Sums the fish of `school` within `reach`: for separation, alignment and cohesion if it is the fish's own school, and
// otherwise only for separation.
void sum_neighbours(uint own, uint school, float reach, vec3 position, inout NeighbourSums sums) {
    ivec3 low = cell_coordinates(school, position - reach), span = cell_coordinates(school, position + reach) - low + 1;
    for (int cell_number = 0; cell_number < span.x * span.y * span.z; cell_number++) {
        Cell cell = cells[cell_index(school,
            low + ivec3(cell_number % span.x, cell_number / span.x % span.y, cell_number / (span.x * span.y)))];
        for (uint back = 1u; back <= min(cell.count, MAX_FISH_PER_CELL); back++) {
            uint other = cell.end - back;
            vec3 offset = sorted[other].position - position;
            float squared = dot(offset, offset) + SOFTENING;
            if (school != own) {
                sums.pull += offset * min(schools[own].stranger_separation * (1.0 / reach - reach / squared), 0.0);
                continue;
            }
            float weight = max(1.0 + squared * schools[own].weight_slope, 0.0);
            float attraction = max(schools[own].attraction + squared * schools[own].attraction_slope, 0.0);
            sums.pull += offset * (attraction
                + min(schools[own].repulsion_at_range - schools[own].repulsion / squared, 0.0));
            sums.flow += sorted[other].velocity * weight;
            sums.weight += weight;
            sums.alarm = max(sums.alarm, min(weight * ALARM_WEIGHT_GAIN, sorted[other].alarm));
        }
    }
}

void propagate_alarm(uint own, inout Fish fish, float heard) {
    float uptake = seconds * schools[own].alarm_speed / (schools[own].sight * SIGHTS_PER_RISE);
    float fade = seconds / schools[own].alarm_seconds;
    heard *= schools[own].alarm_passed;
    fish.alarm = max(max(fish.alarm - fade, min(fish.alarm + heard * uptake, heard - fade)), 0.0);
}

vec3 keep_station(uint own, inout Fish fish) {
    Station station = station_of(own, fish.variation, fish.lap);
    fish.lap = fract(fish.lap + station.laps_per_second * seconds);
    vec3 to_station = station.position - fish.position;
    float station_distance = safe_length(to_station);
    float return_speed = min(station_distance * station_distance / (station_distance + SLACK) * schools[own].following,
        schools[own].max_speed * 0.6);
    return station.velocity + station.acceleration * RESPONSE_SECONDS + to_station * (return_speed / station_distance);
}

vec3 flock_with_neighbours(uint own, Fish fish, NeighbourSums sums) {
    vec3 velocity_difference = sums.flow - fish.velocity * sums.weight;
    return clamp_length(sums.pull, schools[own].cruise_speed)
        + velocity_difference * (schools[own].alignment / max(sums.weight, 1.0));
}

vec3 flee(uint own, inout Fish fish, Threat threat, vec3 desired_velocity) {
    vec3 offset = fish.position - threat.centre;
    float outside = safe_length(offset) - threat.radius;
    if (outside >= THREAT_MARGIN) return desired_velocity;
    float alarm = clamp(threat.alarm, 0.0, 1.0), depth = THREAT_CLEARANCE - outside;
    fish.alarm = max(fish.alarm, clamp(depth / THREAT_CLEARANCE, 0.0, 1.0) * alarm);

    vec3 away = safe_normalize(offset * vec3(1.0, 0.5, 1.0) + fish.velocity * 0.01), around = left_of(away);
    float top_speed = schools[own].max_speed * (0.55 + 0.45 * alarm);
    float shortfall = max(min(depth * top_speed, top_speed) - dot(desired_velocity, away), 0.0)
        * clamp(THREAT_MARGIN - outside, 0.0, 1.0);
    float slide = clamp(dot(fish.velocity, around) * 2.0, -1.0, 1.0) * min(shortfall, schools[own].cruise_speed) * 0.6;
    return desired_velocity + away * shortfall + around * slide;
}

void steer(uint own, inout Fish fish, vec3 desired_velocity) {
    float agility = fish.alarm * (ALARMED_AGILITY - 1.0) + 1.0, response = agility * seconds / RESPONSE_SECONDS;
    vec3 eased = mix(fish.velocity, desired_velocity, response / (response * (1.0 + schools[own].alignment) + 1.0));
    vec3 heading = safe_normalize(fish.velocity * vec3(1.0, 0.0, 1.0)), left = left_of(heading);
    float sharpest = agility * schools[own].turn_rate * seconds;
    float turn = clamp(dot(eased, left) / max(dot(eased, heading), 1e-3), -sharpest, sharpest);
    heading = safe_normalize(heading + left * turn);
    float speed = max(dot(eased, heading), schools[own].min_speed), steepest = speed * schools[own].max_slope;
    fish.velocity = clamp_length(heading * speed + vec3(0.0, clamp(eased.y, -steepest, steepest), 0.0),
        schools[own].max_speed);
    float lean = clamp(turn * speed * schools[own].banking / seconds, -MAX_BANK, MAX_BANK);
    fish.bank = mix(fish.bank, lean, seconds / (seconds + RESPONSE_SECONDS));
}

void integrate(uint own, inout Fish fish) {
    vec3 from = fish.position;
    float speed = safe_length(fish.velocity);
    fish.tail_phase = fract(fish.tail_phase + min(speed / schools[own].stride, MAX_STROKE_HERTZ) * seconds);
    fish.position += fish.velocity * seconds;
    fish.free_distance = min(fish.free_distance - speed * seconds, ceiling - fish.position.y);
    if (fish.free_distance < SKIN) fish.position = resolve_penetration(from, fish.position);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= fish_count) return;
    uint own = school_of(index);
    Fish fish = sorted[index];
    NeighbourSums sums = NeighbourSums(vec3(0.0), vec3(0.0), 0.0, 0.0);
    for (uint school = 0u; school < school_count; school++) {
        float sight = min(schools[own].sight, schools[school].sight);
        float extent = schools[school].joints[9].w * 0.7 + schools[school].radius + STRAY_DISTANCE;
        vec3 centre = mix(schools[school].joints[3].xyz, schools[school].joints[6].xyz, 0.5);
        if (school == own || distance(fish.position, centre) < extent) {
            sum_neighbours(own, school, school == own ? sight : sight * schools[own].stranger_spacing, fish.position,
                sums);
        }
    }

    propagate_alarm(own, fish, sums.alarm);
    vec3 desired_velocity = keep_station(own, fish) + flock_with_neighbours(own, fish, sums);
    for (int threat = 0; threat < int(threat_count); threat++) {
        desired_velocity = flee(own, fish, threats[threat], desired_velocity);
    }
    desired_velocity = avoid_solids(own, fish, desired_velocity);
    steer(own, fish, desired_velocity);
    integrate(own, fish);
    all_fish[index] = fish;
}
