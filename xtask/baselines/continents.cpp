// The baseline of `cargo xtask bench`: an unoptimized solution with one queue per propagation rule.
// Reads a map in canonical format from stdin. Build: g++ -O2 -o continents continents.cpp
#include <iostream>
#include <queue>
#include <string>
#include <vector>

std::vector<std::string> map;
int row_count, column_count;
const int ROW_OFFSETS[] = {0, 1, 0, -1}, COLUMN_OFFSETS[] = {1, 0, -1, 0};

bool is_in_bounds(int row, int column) { return row >= 0 && column >= 0 && row < row_count && column < column_count; }

template <class Predicate> int count_neighbours(int row, int column, Predicate predicate) {
    int count = 0;
    for (int direction = 0; direction < 4; direction++) {
        int neighbour_row = row + ROW_OFFSETS[direction], neighbour_column = column + COLUMN_OFFSETS[direction];
        count += predicate(is_in_bounds(neighbour_row, neighbour_column) ? map[neighbour_row][neighbour_column] : 'O');
    }
    return count;
}

template <class Rule> void propagate_label(char old_label, char new_label, Rule rule) {
    std::queue<std::pair<int, int>> queue;
    auto visit_square = [&](int row, int column) {
        if (is_in_bounds(row, column) && map[row][column] == old_label && rule(row, column))
            map[row][column] = new_label, queue.push({row, column});
    };
    for (int row = 0; row < row_count; row++)
        for (int column = 0; column < column_count; column++)
            for (visit_square(row, column); !queue.empty(); queue.pop())
                for (int direction = 0; direction < 4; direction++)
                    visit_square(queue.front().first + ROW_OFFSETS[direction],
                                 queue.front().second + COLUMN_OFFSETS[direction]);
}

void print_screen(const char *title, std::string labels) {
    long label_counts[128] = {};
    for (auto &row : map) {
        std::cout << row << '\n';
        for (char label : row) label_counts[(int)label]++;
    }
    std::cout << title << ':';
    for (char label : labels) std::cout << ' ' << label << '=' << label_counts[(int)label];
    std::cout << " ALL=" << (long)row_count * column_count << '\n';
}

int main() {
    std::ios::sync_with_stdio(false);
    for (std::string row; std::cin >> row;) map.push_back(row);
    row_count = map.size(), column_count = map[0].size();
    print_screen("MYSTERIOUS", "GW");
    auto match_label = [](char expected) { return [expected](char label) { return label == expected; }; };
    auto is_ground = [](char label) { return label == 'G' || label == 'P'; };
    propagate_label('W', 'O', [&](int row, int column) { return count_neighbours(row, column, match_label('O')) > 0; });
    propagate_label('O', 'B', [&](int row, int column) {
        int ground_count = count_neighbours(row, column, is_ground);
        return ground_count >= 2 || ground_count + count_neighbours(row, column, match_label('B')) >= 3;
    });
    propagate_label('G', 'P', [&](int row, int column) {
        int water_count = 4 - count_neighbours(row, column, is_ground);
        return water_count >= 1 && water_count <= 3 &&
               water_count + count_neighbours(row, column, match_label('P')) >= 3;
    });
    auto is_any_ground = [](char label) { return label == 'G' || label == 'P' || label == 'M' || label == 'C'; };
    for (int row = 0; row < row_count; row++)
        for (int column = 0; column < column_count; column++) {
            if (map[row][column] == 'W') map[row][column] = 'L';
            if (map[row][column] == 'G')
                map[row][column] = count_neighbours(row, column, is_any_ground) == 4 ? 'M' : 'C';
        }
    print_screen("EXPLORED", "PCMOBL");
}
