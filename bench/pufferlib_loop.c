// Steps one duel of PufferLib's `robocode` with random actions, and prints the steps per CPU-second.

#include <stdint.h>
#include <time.h>

#include "robocode.h"

enum { STEPS = 8000000, ROBOTS = 2, SCRIPT = 4096 };

int main(void) {
    // Actions are drawn beforehand, so that only the physics is timed.
    static float script[SCRIPT][ROBOTS * NUM_ACTIONS];
    const float reach[NUM_ACTIONS] = {8, 10, 20, 45, 3};
    srand(time(NULL));
    for (int row = 0; row < SCRIPT; row++)
        for (int column = 0; column < ROBOTS * NUM_ACTIONS; column++)
            script[row][column] = reach[column % NUM_ACTIONS] * (2.0f * rand() / RAND_MAX - 1);

    Env env = {.num_agents = ROBOTS, .width = 768, .height = 576};
    allocate_env(&env);
    reset(&env);
    clock_t began = clock();
    for (uint32_t tick = 0; tick < STEPS; tick++) {
        env.actions = script[tick % SCRIPT];
        step(&env);
    }
    printf("%f %f\n", STEPS / ((double)(clock() - began) / CLOCKS_PER_SEC), env.robots[0].x);
}
