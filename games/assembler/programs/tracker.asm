; Finds a target, follows it and fires at it.
;
; A scan gives an exact distance but only a yes or no for the direction, so each fix halves an interval around
; where the target should be. The errors of those predictions correct its place, velocity and acceleration.
;
; The including file defines `chores`, which is called between scans and may change eax to edx, and these:
;   PRECISION   metres to which a fix is taken
;   AGILITY     from 0 to 1: how quickly the velocity follows the fixes
;   CURVE       from 0 to 1: how much of the target's acceleration is expected to last

include "std.asm"
include "team.asm"
        jmp track_end

dd target_x, 0
dd target_y, 0
dd target_vx, 0
dd target_vy, 0
dd target_ax, 0
dd target_ay, 0
dd target_time, 0               ; when the above held
dd fixes, 0                     ; of this target
dd bearing, 0                   ; of the predicted place
dd range, 0
dd offset, 0                    ; degrees from `bearing` to the middle of the interval
dd spread, 0                    ; degrees from there to either end
dd surplus, 0                   ; metres by which the target is further than `range`
dd body, 0                      ; degrees from the target's centre to its edge
dd sweep, 0

; Goes once round the compass. `je` jumps if a target was found.
track_search:
        mov edi, 18
.look:
        add sweep, rScanMaxWidth
        mod sweep, 360
        scan esi, sweep, rScanMaxWidth
        cmp esi, 0
        je .nothing
        mov eax, sweep
        mov ebx, esi
        mov ecx, rScanMaxWidth
        div ecx, 2
        mov edx, 18
        call team_is_friend
        je .nothing
        mov eax, sweep
        mov ebx, esi
        call std_point
        call track_start
        mov spread, rScanMaxWidth
        div spread, 2
        mov surplus, 0
        jmp track_pinpoint
.nothing:
        mov eax, edi
        mod eax, 6
        cmp eax, 0
        jne .on
        call chores
.on:
        dec edi
        cmp edi, 0
        jg .look
        cmp 0, 1
        ret

; Takes the point (eax, ebx) for a new target.
track_start:
        mov target_x, eax
        mov target_y, ebx
        mov target_time, bTime
        mov target_vx, 0
        mov target_vy, 0
        mov target_ax, 0
        mov target_ay, 0
        mov fixes, 0
        ret

; Takes another fix. `je` jumps if the target is still there.
track_follow:
        mov spread, 0
.look:
        call track_predict
        mov eax, spread
        add eax, eax
        scan esi, bearing, eax
        cmp esi, 0
        je .wider
        mov surplus, esi
        sub surplus, range
        mov eax, surplus
        abs eax
        cmp eax, 30             ; any further, and it is somebody else
        jl track_pinpoint
.wider:
        mov eax, rScanMaxWidth
        div eax, 2
        cmp spread, eax
        jge .lost
        mul spread, 3
        add spread, body
        add spread, body
        min spread, eax
        jmp .look
.lost:
        mov sweep, bearing
        sub sweep, 40
        round sweep
        cmp 0, 1
        ret

track_pinpoint:
        mov offset, 0
        call track_predict
        add spread, body
.halve:
        ; The sector starts a body's edge beyond the middle, so it is the centre's side that it tells.
        mov ebx, spread
        min ebx, rScanMaxWidth
        mov eax, ebx
        div eax, 2
        add eax, body
        add eax, offset
        add eax, bearing
        div spread, 2
        sub offset, spread
        mul eax, 50             ; round orders keep replays small
        round eax
        div eax, 50
        mul ebx, 50
        floor ebx
        div ebx, 50
        scan esi, eax, ebx
        cmp esi, 0
        je .judged
        sub esi, range
        mov eax, esi
        sub eax, surplus
        abs eax
        cmp eax, 12
        jg .judged
        mov surplus, esi
        add offset, spread
        add offset, spread
.judged:
        mov eax, spread
        mul eax, range
        cmp eax, PRECISION * 57.3
        jl track_correct
        call track_predict
        jmp .halve

track_correct:
        mov eax, bearing
        add eax, offset
        mov ebx, range
        add ebx, surplus
        call std_point
        push eax
        push ebx
        mov esi, bTime
        sub esi, target_time
        div esi, 1000
        mov edx, esi
        call track_extrapolate
        mov ecx, eax
        mov edx, ebx
        pop target_y
        pop target_x
        mov target_time, bTime
        inc fixes
        cmp fixes, 1
        je .check

        mov eax, target_x       ; the prediction's error, as a velocity
        sub eax, ecx
        div eax, esi
        mov ebx, target_y
        sub ebx, edx
        div ebx, esi
        mov ecx, fixes
        dec ecx
        mov edx, 1
        div edx, ecx
        max edx, AGILITY
        mul eax, edx
        mul ebx, edx
        add target_vx, eax
        add target_vy, ebx
        cmp fixes, 4
        jl .check
        mov ecx, target_ax
        mul ecx, esi
        add target_vx, ecx
        mov ecx, target_ay
        mul ecx, esi
        add target_vy, ecx
        div esi, CURVE * 0.35 + 1e-9
        div eax, esi
        div ebx, esi
        add target_ax, eax
        add target_ay, ebx
.check:
        mov eax, target_vx      ; nothing drives this quickly, so the fixes were not of one bot
        sqr eax
        mov ebx, target_vy
        sqr ebx
        add eax, ebx
        sqrt eax
        div eax, 2
        cmp eax, rBotMaxSpeed
        jg .done
        mov eax, bearing
        add eax, offset
        mov ebx, range
        add ebx, surplus
        mov ecx, 0
        mov edx, 14
        call team_is_friend
        je .friend
        cmp 0, 0
        ret
.friend:
        cmp 0, 1
.done:
        ret

; -> (eax, ebx) = where the target should be, edx seconds after its last fix.
track_extrapolate:
        mov eax, target_ax
        mul eax, edx
        mul eax, 0.5
        add eax, target_vx
        mul eax, edx
        add eax, target_x
        mov ebx, target_ay
        mul ebx, edx
        mul ebx, 0.5
        add ebx, target_vy
        mul ebx, edx
        add ebx, target_y
        ret

; Sets `bearing`, `range` and `body` for the next tick, when a scan is answered and both bots have moved.
track_predict:
        mov edx, bTime
        add edx, rTickTime
        sub edx, target_time
        div edx, 1000
        call track_extrapolate
        mov edx, bRealSpeed
        mul edx, rTickTime
        div edx, 1000
        mov ecx, bRealDirection
        cos ecx
        mul ecx, edx
        sub eax, ecx
        mov ecx, bRealDirection
        sin ecx
        mul ecx, edx
        sub ebx, ecx
        call std_aim
        mul eax, 50
        round eax
        div eax, 50
        mov bearing, eax
        max ebx, rBotRadius
        mov range, ebx
        mov body, rBotRadius
        mul body, 57.3
        div body, range
        ret

; Fires, unless the shell would fall short, or burst near this bot or a friend.
track_fire:
        cmp bReload, 0
        jg .hold
        cmp fixes, 3
        jl .hold
        mov esi, range
        div esi, rMissileSpeed
        mul esi, CURVE * 0.5
        mov ecx, target_ax      ; the mean velocity during the flight
        mul ecx, esi
        add ecx, target_vx
        mov edx, target_ay
        mul edx, esi
        add edx, target_vy
        mov eax, target_x
        mov ebx, target_y
        call std_lead
        call std_point
        max eax, rArenaMinX
        min eax, rArenaMaxX
        max ebx, rArenaMinY
        min ebx, rArenaMaxY
        call std_aim
        mul eax, 10
        round eax
        div eax, 10
        round ebx
        mov esi, eax
        mov edi, ebx
        sub ebx, rBlastMiddleRadius
        cmp ebx, rMissileMaxRange
        jg .hold
        cmp ebx, 0
        jl .hold
        mov ebx, edi
        mov ecx, 0
        mov edx, rBlastOuterRadius
        call team_is_friend
        je .hold
        min edi, rMissileMaxRange
        max edi, rMissileMinRange
        fire esi, edi
.hold:
        ret

track_end:
