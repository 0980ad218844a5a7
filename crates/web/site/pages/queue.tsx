import { useApi } from "../api.ts";
import { BotLink, Card, Table, Wait } from "../parts/basics.tsx";
import { MatchList } from "../parts/match-list.tsx";
import type { Booking, Contest, Queue } from "../types.ts";
import { bytes, counted } from "../words.ts";

const SHOWN = 8;

export function QueueTab({ contest }: { contest: Contest }) {
  const queue = useApi<Queue>(`contests/${contest.id}/queue`, 2);
  const row = (booking: Booking) => [
    <BotLink
      key="first"
      bot={{ id: booking.first_id, name: booking.first_name, version: booking.first_version }}
    />,
    <BotLink
      key="second"
      bot={{ id: booking.second_id, name: booking.second_name, version: booking.second_version }}
    />,
    booking.rated ? "rated" : "a challenge",
  ];
  return (
    <>
      <Card title="The queue">
        <Wait for={queue}>
          {({ paused, unsettled, booked, matches, bytes_a_match }) => (
            <>
              {paused && (
                <p class="notice bad">Matches are paused, because the server's disk is nearly full.</p>
              )}
              <p>
                {unsettled
                  ? `${counted(unsettled, "entry needs", "entries need")} more matches.`
                  : "Every rating is settled."}{" "}
                <span class="quiet">
                  This season has had {counted(matches, "match", "matches")}, of about {bytes(bytes_a_match)}{" "}
                  each.
                </span>
              </p>
              {booked.length > 0 && (
                <Table head={["Bot", "Opponent", "Kind"]} rows={booked.slice(0, SHOWN).map(row)} />
              )}
              {booked.length > SHOWN && (
                <p class="quiet">And {counted(booked.length - SHOWN, "more pairing")}.</p>
              )}
            </>
          )}
        </Wait>
      </Card>
      <Card title="Latest matches">
        <MatchList path={`contests/${contest.id}/matches`} />
      </Card>
    </>
  );
}
