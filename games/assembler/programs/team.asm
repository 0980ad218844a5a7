; Team-mates tell each other where they are, because a scanner cannot tell them from enemies.

include "std.asm"
        listen team_CHANNEL
        jmp team_end

const team_CHANNEL, 0
const team_SILENCE, 800         ; ms after which a friend is taken for dead
dd team_x, 0(8)
dd team_y, 0(8)
dd team_heard, -1e9(8)
dd team_spoke, -1e9

; Reports the bot's place, several times a second, and notes the others'.
team_talk:
        cmp rTeamSize, 1
        je .done
        cmp rRadioMessageSize, 3
        jl .done
        mov eax, bTime
        sub eax, team_spoke
        cmp eax, 180
        jl .hear
        mov team_spoke, bTime
        open team_CHANNEL
        write bId
        mov eax, bPosX
        round eax
        write eax
        mov eax, bPosY
        round eax
        write eax
        close
.hear:
        count eax, team_CHANNEL
        cmp eax, 0
        je .done
        mod eax, 3              ; an overflow may have cut the oldest message
        cmp eax, 0
        read eax, team_CHANNEL
        jne .hear
        read team_x[eax], team_CHANNEL
        read team_y[eax], team_CHANNEL
        mov team_heard[eax], bTime
        jmp .hear
.done:
        ret

; The direction eax and distance ebx -> `je` jumps if a friend is there, give or take ecx degrees and edx metres.
team_is_friend:
        push esi
        push eax
        push ebx
        push ecx
        push edx
        mov esi, rTeamSize
.next:
        dec esi
        cmp esi, 0
        jl .done
        mov eax, bTime
        sub eax, team_heard[esi]
        cmp eax, team_SILENCE
        jg .next
        mov eax, team_x[esi]
        mov ebx, team_y[esi]
        call std_aim
        mov ecx, ebx
        sub ecx, [esp+2]
        abs ecx
        cmp ecx, [esp]
        jg .next
        sub eax, [esp+3]
        call std_wrap
        abs eax
        sub eax, [esp+1]
        mul eax, ebx
        div eax, 57.3           ; metres outside the sector
        cmp eax, [esp]
        jg .next
        cmp 0, 0
.done:
        add esp, 4
        pop esi
        ret

team_end:
