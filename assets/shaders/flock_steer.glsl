// One step in the life of a fish, as in senses.rs and steering.rs.

// The most fish of one cell that are looked at. It bounds the cost where they crowd.
const uint MAX_IN_CELL = 48u;
// How far fish may stray from their school's shape and still be minded by others, in metres.
const float STRAYING = 4.0;

struct Senses { vec3 pull, flow; float weight, alarm; };

// Takes in the fish of `school` within `reach`: as mates if that is the fish's own, and otherwise as strangers.
void sense(uint own, uint school, float reach, vec3 position, inout Senses senses) {
    ivec3 low = place_of(school, position - reach), span = place_of(school, position + reach) - low + 1;
    for (int place = 0; place < span.x * span.y * span.z; place++) {
        Cell cell = cells[cell_at(school, low + ivec3(place % span.x, place / span.x % span.y, place / (span.x * span.y)))];
        for (uint back = 1u; back <= min(cell.count, MAX_IN_CELL); back++) {
            uint other = cell.end - back;
            vec3 offset = sorted[other].position - position;
            float squared = dot(offset, offset) + SOFTENING;
            if (school != own) {
                senses.pull += offset * min(schools[own].stranger_separation * (1.0 / reach - reach / squared), 0.0);
                continue;
            }
            float weight = max(1.0 + squared * schools[own].weight_slope, 0.0);
            float attraction = max(schools[own].attraction + squared * schools[own].attraction_slope, 0.0);
            senses.pull += offset * (attraction + min(schools[own].repulsion_at_range - schools[own].repulsion / squared, 0.0));
            senses.flow += sorted[other].velocity * weight;
            senses.weight += weight;
            senses.alarm = max(senses.alarm, min(weight * HEARING, sorted[other].alarm));
        }
    }
}

void pass_alarm(uint own, inout Fish fish, float heard) {
    float uptake = seconds * schools[own].alarm_speed / (schools[own].sight * SIGHTS_PER_RISE);
    float fade = seconds / schools[own].alarm_seconds;
    heard *= schools[own].alarm_passed;
    fish.alarm = max(max(fish.alarm - fade, min(fish.alarm + heard * uptake, heard - fade)), 0.0);
}

vec3 keep_station(uint own, inout Fish fish) {
    Station station = station_of(own, fish.variety, fish.lap);
    fish.lap = fract(fish.lap + station.laps_per_second * seconds);
    vec3 astray = station.position - fish.position;
    float far = size_of(astray);
    float hurry = min(far * far / (far + SLACK) * schools[own].following, schools[own].max_speed * 0.6);
    return station.velocity + station.acceleration * RESPONSE_SECONDS + astray * (hurry / far);
}

vec3 keep_company(uint own, Fish fish, Senses senses) {
    vec3 unlike = senses.flow - fish.velocity * senses.weight;
    return no_longer_than(senses.pull, schools[own].cruise_speed) + unlike * (schools[own].alignment / max(senses.weight, 1.0));
}

vec3 flee(uint own, inout Fish fish, Threat threat, vec3 wish) {
    vec3 offset = fish.position - threat.centre;
    float outside = size_of(offset) - threat.radius;
    if (outside >= THREAT_MARGIN) return wish;
    float alarm = clamp(threat.alarm, 0.0, 1.0), depth = THREAT_BERTH - outside;
    fish.alarm = max(fish.alarm, clamp(depth / THREAT_BERTH, 0.0, 1.0) * alarm);

    vec3 away = unit(offset * vec3(1.0, 0.5, 1.0) + fish.velocity * 0.01), around = left_of(away);
    float top_speed = schools[own].max_speed * (0.55 + 0.45 * alarm);
    float shortfall = max(min(depth * top_speed, top_speed) - dot(wish, away), 0.0) * clamp(THREAT_MARGIN - outside, 0.0, 1.0);
    float slide = clamp(dot(fish.velocity, around) * 2.0, -1.0, 1.0) * min(shortfall, schools[own].cruise_speed) * 0.6;
    return wish + away * shortfall + around * slide;
}

void steer(uint own, inout Fish fish, vec3 wish) {
    float agility = fish.alarm * (ALARMED_AGILITY - 1.0) + 1.0, eagerness = agility * seconds / RESPONSE_SECONDS;
    vec3 eased = mix(fish.velocity, wish, eagerness / (eagerness * (1.0 + schools[own].alignment) + 1.0));
    vec3 heading = unit(fish.velocity * vec3(1.0, 0.0, 1.0)), left = left_of(heading);
    float sharpest = agility * schools[own].turn_rate * seconds;
    float turn = clamp(dot(eased, left) / max(dot(eased, heading), 1e-3), -sharpest, sharpest);
    heading = unit(heading + left * turn);
    float speed = max(dot(eased, heading), schools[own].min_speed), steepest = speed * schools[own].max_slope;
    fish.velocity = no_longer_than(heading * speed + vec3(0.0, clamp(eased.y, -steepest, steepest), 0.0), schools[own].max_speed);
    float lean = clamp(turn * speed * schools[own].banking / seconds, -MAX_BANK, MAX_BANK);
    fish.bank = mix(fish.bank, lean, seconds / (seconds + RESPONSE_SECONDS));
}

void swim(uint own, inout Fish fish) {
    vec3 from = fish.position;
    float speed = size_of(fish.velocity);
    fish.stroke = fract(fish.stroke + min(speed / schools[own].stride, MAX_STROKE_HERTZ) * seconds);
    fish.position += fish.velocity * seconds;
    fish.room = min(fish.room - speed * seconds, ceiling - fish.position.y);
    if (fish.room < SKIN) fish.position = settle(from, fish.position);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= fish_count) return;
    uint own = school_of(index);
    Fish fish = sorted[index];
    Senses senses = Senses(vec3(0.0), vec3(0.0), 0.0, 0.0);
    for (uint school = 0u; school < school_count; school++) {
        float sight = min(schools[own].sight, schools[school].sight);
        float extent = schools[school].joints[9].w * 0.7 + schools[school].radius + STRAYING;
        vec3 middle = mix(schools[school].joints[3].xyz, schools[school].joints[6].xyz, 0.5);
        if (school == own || distance(fish.position, middle) < extent) {
            sense(own, school, school == own ? sight : sight * schools[own].stranger_spacing, fish.position, senses);
        }
    }

    pass_alarm(own, fish, senses.alarm);
    vec3 wish = keep_station(own, fish) + keep_company(own, fish, senses);
    for (int threat = 0; threat < int(threat_count); threat++) wish = flee(own, fish, threats[threat], wish);
    wish = avoid_solids(own, fish, wish);
    steer(own, fish, wish);
    swim(own, fish);
    shoal[index] = fish;
}
