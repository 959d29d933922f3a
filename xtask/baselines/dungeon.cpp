// The baseline of `cargo xtask bench`: an unoptimized solution with repeated squaring and one BFS.
// Requires P != Q and a unique farthest cell. Build: g++ -O2 -o dungeon dungeon.cpp
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

int main() {
    uint64_t width, height, p, q, coin;
    if (scanf("%lu %lu %lu %lu %lu", &width, &height, &p, &q, &coin) != 5) return 2;
    const long stride = 2 * width + 2;
    std::string drawing(stride * (2 * height + 1), '#');
    for (uint64_t y = 0; y <= 2 * height; y++) drawing[y * stride + stride - 1] = '\n';
    coin %= p * q;
    for (uint64_t y = 0; y < height; y++)
        for (uint64_t x = 0; x < width; x++) {
            coin = coin * coin % (p * q);
            long position = (2 * y + 1) * stride + 2 * x + 1;
            drawing[position] = '.';
            if (x == width - 1 && y == height - 1) continue;
            drawing[position + (x == width - 1 || (y < height - 1 && coin % 2) ? stride : 1)] = '.';
        }
    const int entrance = stride + 1, barracks = (2 * height - 1) * stride + 2 * width - 1;
    std::vector<int> parent(drawing.size()), queue{entrance};
    parent[entrance] = entrance;
    for (size_t queue_index = 0; queue_index < queue.size(); queue_index++)
        for (long offset : {1L, -1L, stride, -stride}) {
            int position = queue[queue_index];
            if (drawing[position + offset] == '.' && !parent[position + 2 * offset]) {
                parent[position + 2 * offset] = position;
                queue.push_back(position + 2 * offset);
            }
        }
    int treasure = queue.back(), junction = barracks;
    std::vector<bool> is_on_path(drawing.size());
    for (int position = treasure; !is_on_path[position]; position = parent[position]) is_on_path[position] = true;
    while (!is_on_path[junction]) junction = parent[junction];
    drawing[1] = drawing[barracks + stride] = '.';
    drawing[junction] = 'X';
    drawing[treasure] = 'T';
    fwrite(drawing.data(), 1, drawing.size(), stdout);
}
