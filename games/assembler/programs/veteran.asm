; Drives in straight lines between random waypoints, and leads its target.

const PRECISION, 1
const AGILITY, 0.4
const CURVE, 0
include "tracker.asm"

const PACE, 25
dd goal_x, 0
dd goal_y, 0
dd goal_expires, 0
dd next_steering, 0

hunt:
        call track_search
        jne hunt
.follow:
        call chores
        call track_fire
        call track_follow
        je .follow
        jmp hunt

chores:
        call team_talk
        cmp bTime, next_steering
        jl .done
        mov next_steering, bTime
        add next_steering, 350
        mov eax, goal_x
        mov ebx, goal_y
        call std_distance
        cmp eax, 60
        jl .choose
        cmp bTime, goal_expires
        jl .steer
.choose:
        call somewhere
        mov goal_x, eax
        call somewhere
        mov goal_y, eax
        mov goal_expires, bTime
        add goal_expires, 15000
.steer:
        mov eax, goal_x
        mov ebx, goal_y
        call std_heading
        round eax
        mov ebx, PACE
        call std_steer
.done:
        ret

; -> eax = a coordinate that is well clear of the edges.
somewhere:
        rand eax
        mul eax, 0.6
        add eax, 0.2
        mul eax, rArenaMaxX
        ret
