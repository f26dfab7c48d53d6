// The classic contest answer to POJ 1915: one queue fed from both ends, and arrays cleared for each scenario.
// With an argument N it reads nothing, and prints the least time in seconds of N searches across 300 x 300.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <queue>

const int DX[8] = {1, 2, 2, 1, -1, -2, -2, -1}, DY[8] = {2, 1, -1, -2, -2, -1, 1, 2};
int side[400][400], depth[400][400];

int search(int size, int x1, int y1, int x2, int y2) {
    if (x1 == x2 && y1 == y2) return 0;
    memset(side, 0, sizeof side);
    memset(depth, 0, sizeof depth);
    std::queue<std::pair<int, int>> queue;
    queue.push({x1, y1});
    queue.push({x2, y2});
    side[x1][y1] = 1;
    side[x2][y2] = 2;
    while (!queue.empty()) {
        int x = queue.front().first, y = queue.front().second;
        queue.pop();
        for (int jump = 0; jump < 8; jump++) {
            int nx = x + DX[jump], ny = y + DY[jump];
            if (nx < 0 || ny < 0 || nx >= size || ny >= size) continue;
            if (!side[nx][ny]) {
                side[nx][ny] = side[x][y];
                depth[nx][ny] = depth[x][y] + 1;
                queue.push({nx, ny});
            } else if (side[nx][ny] != side[x][y]) {
                return depth[x][y] + depth[nx][ny] + 1;
            }
        }
    }
    return -1;
}

int main(int argc, char** argv) {
    if (argc > 1) {
        volatile int size = 300;  // so that the compiler cannot specialise the search
        double least = 1e9;
        for (int run = atoi(argv[1]); run > 0; run--) {
            auto began = std::chrono::steady_clock::now();
            if (search(size, 0, 0, size - 1, size - 1) != 200) return 1;
            least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
        }
        printf("%.9f\n", least);
        return 0;
    }
    int count, size, x1, y1, x2, y2;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%d %d %d %d %d", &size, &x1, &y1, &x2, &y2) == 5) printf("%d\n", search(size, x1, y1, x2, y2));
}
