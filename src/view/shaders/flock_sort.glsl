// A counting sort of the fish by cell, in four kernels. Cells claim their ranges by an atomic add, in any order, so
// no prefix sum is needed.

void main() {
    uint index = gl_GlobalInvocationID.x;
#if defined(CLEAR)
    if (index < school_count) cursors[index] = partitions[index].first;
    if (index < cell_count) cells[index].count = 0u;
#elif defined(ALLOCATE)
    if (index >= cell_count || cells[index].count == 0u) return;
    uint school = school_count - 1u;
    while (index < partitions[school].first_cell) school--;
    cells[index].end = atomicAdd(cursors[school], cells[index].count);
#else
    if (index >= fish_count) return;
    uint school = school_of(index);
    uint cell = cell_index(school, cell_coordinates(school, all_fish[index].position));
#if defined(COUNT)
    atomicAdd(cells[cell].count, 1u);
#else
    uint slot = atomicAdd(cells[cell].end, 1u);
    sorted[slot] = all_fish[index];
#endif
#endif
}
