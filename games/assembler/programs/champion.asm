; Keeps its distance and weaves, so that shells fall where it would have been. It leads curving targets, and a
; team of it tells each other their targets, so as to destroy one at a time.

const PRECISION, 0.4
const AGILITY, 0.7
const CURVE, 0.5
include "tracker.asm"

const TARGETS, 1                ; the radio channel, on which a message is: x, y, vx, vy, the sender's id
dd pace, 36
dd standoff, 520                ; metres from the target
dd swerve_ms, 900               ; the shortest time between changes of course
dd engaged, 0
dd side, 1                      ; 1 circles the target clockwise, and -1 anticlockwise
dd swerve, 70
dd next_swerve, 0
dd next_steering, 0
dd next_call, 0
dd next_heeding, 0
dd tip, 0(5)

        cmp rRadioChannels, TARGETS
        jle hunt
        listen TARGETS
hunt:
        mov engaged, 0
        call heed
        je follow
        call track_search
        jne hunt
follow:
        mov engaged, 1
        call chores
        call track_fire
        call announce
        call heed
        call track_follow
        je follow
        jmp hunt

; `je` jumps if there is a team, and a radio that can carry its targets.
has_radio:
        mov eax, rTeamSize
        min eax, rRadioChannels
        mov ebx, rRadioMessageSize
        sub ebx, 3
        min eax, ebx
        min eax, rRadioTickMessages
        min eax, 2
        cmp eax, 2
        ret

announce:
        call has_radio
        jne .done
        cmp fixes, 4
        jl .done
        cmp bTime, next_call
        jl .done
        mov next_call, bTime
        add next_call, 500
        open TARGETS
        mov esi, 0
.write:
        mov eax, target_x[esi]
        round eax
        write eax
        inc esi
        cmp esi, 4
        jl .write
        write bId
        close
.done:
        ret

; Takes up a team-mate's target that is in range, if this bot has none or the other has a lower id.
; `je` jumps if it did.
heed:
        mov edi, 0
        call has_radio
        jne .done
.next:
        count eax, TARGETS
        cmp eax, 0
        je .done
        mod eax, 5              ; an overflow may have cut the oldest message
        cmp eax, 0
        read tip, TARGETS
        jne .next
        read tip[1], TARGETS
        read tip[2], TARGETS
        read tip[3], TARGETS
        read tip[4], TARGETS
        cmp bTime, next_heeding
        jl .next
        mov eax, tip
        mov ebx, tip[1]
        call std_distance
        add eax, 60
        cmp eax, rMissileMaxRange
        jg .next
        cmp engaged, 0
        je .take
        cmp tip[4], bId
        jg .next
        sub eax, 210            ; a much nearer target is hit more often
        cmp eax, range
        jg .next
        mov eax, tip
        sub eax, target_x
        abs eax
        mov ebx, tip[1]
        sub ebx, target_y
        abs ebx
        max eax, ebx
        cmp eax, 40
        jl .next                ; it is this bot's target already
.take:
        mov eax, tip
        mov ebx, tip[1]
        call track_start
        mov target_vx, tip[2]
        mov target_vy, tip[3]
        mov next_heeding, bTime
        add next_heeding, 1500  ; in case it cannot be seen from here
        mov edi, 1
        jmp .next
.done:
        cmp edi, 1
        ret

chores:
        call team_talk
        cmp bTime, next_steering
        jl .done
        mov next_steering, bTime
        add next_steering, 190
        cmp bTime, next_swerve
        jl .course
        neg swerve
        rand next_swerve
        inc next_swerve
        mul next_swerve, swerve_ms
        add next_swerve, bTime
.course:
        mov eax, rArenaMaxX
        div eax, 2
        mov ebx, eax
        call std_aim
        cmp engaged, 0
        je .steer
        ; Near the edge, circle whichever way leads back to the middle.
        mul ebx, 2.8
        cmp ebx, rArenaMaxX
        jl .circle
        sub eax, bearing
        call std_wrap
        mul eax, side
        cmp eax, -25
        jg .circle
        neg side
.circle:
        mov eax, standoff
        sub eax, range
        mul eax, 0.3
        max eax, -70
        min eax, 35
        add eax, 90
        mul eax, side
        add eax, bearing
.steer:
        add eax, swerve
        round eax
        mov ebx, pace
        call std_steer
.done:
        ret
