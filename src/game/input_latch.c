#include "game/player.h"

void input_latch_put(InputLatch *latch, const PlayerInput *input)
{
    latch->latest = *input;
    latch->tapped.buttons |= input->buttons & (BUTTON_ALL - BUTTON_FLY); // a mode rather than a press
    if (input->forward != 0)
        latch->tapped.forward = input->forward;
    if (input->right != 0)
        latch->tapped.right = input->right;
}

PlayerInput input_latch_take(InputLatch *latch)
{
    PlayerInput input = latch->latest;
    input.buttons |= latch->tapped.buttons;
    if (input.forward == 0)
        input.forward = latch->tapped.forward;
    if (input.right == 0)
        input.right = latch->tapped.right;
    latch->tapped = (PlayerInput){0};
    return input;
}
