"""A wrong solution to Dungeon Designer, to demonstrate the judge. Passes every official case."""

import math
import sys

width, height, p, q, r = map(int, sys.stdin.read().split())
lcm = math.lcm(p - 1, q - 1)


def find_path_to_barracks(x, y):
    path = [(x, y)]
    while (x, y) != (width - 1, height - 1):
        is_coin_odd = pow(r, pow(2, x + y * width + 1, lcm), p * q) % 2
        x, y = (x, y + 1) if x == width - 1 or (y < height - 1 and is_coin_odd) else (x + 1, y)
        path.append((x, y))
    return path


paths = {(x, y): find_path_to_barracks(x, y) for x in range(width) for y in range(height)}
treasure = max(paths, key=lambda cell: len(set(paths[cell]) ^ set(paths[0, 0])))
# Intentional bug: assumes that `junction` is in the last row or the last column.
junction = next((x, y) for x, y in paths[treasure] if (x, y) in paths[0, 0] and (x == width - 1 or y == height - 1))

rows = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
rows[0][1] = rows[-1][-2] = "."
for (x, y), path in paths.items():
    for path_x, path_y in path[:2]:
        rows[y + path_y + 1][x + path_x + 1] = "."
for (x, y), marker in (junction, "X"), (treasure, "T"):
    rows[2 * y + 1][2 * x + 1] = marker
print("\n".join(map("".join, rows)))
