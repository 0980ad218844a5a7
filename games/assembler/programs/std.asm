; The standard include. It may stand anywhere in a program, because execution steps over it.
; Each routine changes only eax, ebx, ecx, edx and the flags.

        jmp std_end

; The point (eax, ebx) -> eax = its distance from the bot.
std_distance:
        sub eax, bPosX
        sub ebx, bPosY
        sqr eax
        sqr ebx
        add eax, ebx
        sqrt eax
        ret

; The point (eax, ebx) -> eax = the heading to it, from 0 up to 360.
std_heading:
        sub eax, bPosX
        sub ebx, bPosY
        atan2 ebx, eax
        mod ebx, 360
        mov eax, ebx
        ret

; The point (eax, ebx) -> eax = the heading to it, ebx = its distance.
std_aim:
        mov ecx, eax
        mov edx, ebx
        call std_distance
        xchg eax, ecx
        mov ebx, edx
        call std_heading
        mov ebx, ecx
        ret

; The direction eax and the distance ebx, as a scan gives them -> the point (eax, ebx).
std_point:
        mov ecx, eax
        cos eax
        mul eax, ebx
        add eax, bPosX
        sin ecx
        mul ebx, ecx
        add ebx, bPosY
        ret

; The angle eax -> the same angle, from -180 up to 180.
std_wrap:
        add eax, 180
        mod eax, 360
        sub eax, 180
        ret

; A target at (eax, ebx) that keeps the velocity (ecx, edx) -> eax = the direction to fire in, ebx = the range.
std_lead:
        push eax
        push ebx
        push 3                  ; each round refines the shell's time of flight
.refine:
        call std_distance
        div eax, rMissileSpeed
        mov ebx, eax
        mul eax, ecx
        add eax, [esp+2]
        mul ebx, edx
        add ebx, [esp+1]
        dec [esp]
        cmp [esp], 0
        jg .refine
        add esp, 3
        jmp std_aim

; Drives as near to the heading eax and the speed ebx as walls and holes allow. Call it several times a second.
const std_STRIDE, 6             ; metres between the places that it tests
const std_MARGIN, 4             ; metres of room that it wants on every side
dd std_swerves, 0, 25, -25, 55, -55, 90, -90, 130, -130, 180
dd std_wanted, 0
dd std_pace, 0
dd std_reach, 0
dd std_best, 0
dd std_best_run, 0

std_steer:
        push esi
        mov std_wanted, eax
        mov std_pace, ebx
        mov eax, bRealSpeed
        mul eax, 2.2
        add eax, 24
        mov std_reach, eax
        mov std_best_run, -1
        mov esi, 0
.try:
        mov eax, std_wanted
        add eax, std_swerves[esi]
        push eax
        call std_clear_run
        pop ebx
        cmp eax, std_best_run
        jle .next
        mov std_best_run, eax
        mov std_best, ebx
        cmp eax, std_reach
        jge .go
.next:
        inc esi
        cmp esi, 10
        jl .try
        mov std_pace, rBotMinSpeed      ; no way is clear
.go:
        drive std_best
        mov eax, std_best
        sub eax, bRealDirection
        call std_wrap
        abs eax
        cmp eax, 60
        jl .pace
        mov eax, bRealSpeed     ; to speed up in a sharp turn would make it wider than the one tested
        min std_pace, eax
.pace:
        max std_pace, rBotMinSpeed
        min std_pace, rBotMaxSpeed
        speed std_pace
        pop esi
        ret

; The heading eax -> eax = the metres, up to std_reach, that the bot could go while it turns that way.
dd std_x, 0
dd std_y, 0
dd std_run, 0
dd std_facing, 0
dd std_to_turn, 0
dd std_turn_limit, 0
dd std_step_x, 0
dd std_step_y, 0
dd std_room, 0

std_clear_run:
        sub eax, bRealDirection
        call std_wrap
        mov std_to_turn, eax
        mov std_facing, bRealDirection
        mov eax, bRealSpeed
        max eax, 1
        mov ebx, eax
        add ebx, rBotDirSpeedMinCoef
        mul ebx, eax
        mov std_turn_limit, rBotDirSpeedMaxCoef
        mul std_turn_limit, std_STRIDE
        div std_turn_limit, ebx
        mov std_x, bPosX        ; from here on, places are in tiles
        div std_x, rTileSize
        mov std_y, bPosY
        div std_y, rTileSize
        mov std_room, std_MARGIN
        div std_room, rTileSize
        mov std_run, 0
.turn:
        mov eax, std_turn_limit
        neg eax
        max eax, std_to_turn
        min eax, std_turn_limit
        sub std_to_turn, eax
        add std_facing, eax
        mov std_step_x, std_facing
        cos std_step_x
        mul std_step_x, std_STRIDE
        div std_step_x, rTileSize
        mov std_step_y, std_facing
        sin std_step_y
        mul std_step_y, std_STRIDE
        div std_step_y, rTileSize
.stride:
        add std_x, std_step_x
        add std_y, std_step_y
        mov eax, std_x
        sub eax, std_room
        mov ebx, std_y
        sub ebx, std_room
        mov ecx, std_x
        add ecx, std_room
        mov edx, std_y
        add edx, std_room
        sub esp, 1
        tile [esp], eax, ebx    ; the four corners of a box around the bot
        tile ebx, ecx, ebx
        tile eax, eax, edx
        tile ecx, ecx, edx
        pop edx
        mov eax, std_deadly[eax]
        add eax, std_deadly[ebx]
        add eax, std_deadly[ecx]
        add eax, std_deadly[edx]
        cmp eax, 0
        jg .done
        add std_run, std_STRIDE
        cmp std_run, std_reach
        jge .done
        cmp std_to_turn, 0
        je .stride
        jmp .turn
.done:
        mov eax, std_run
        ret

dd std_deadly, 0, 1, 0, 1       ; by tile: ground, wall, water, hole

std_end:
