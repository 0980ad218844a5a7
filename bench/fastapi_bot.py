"""The web bot that every HTTP client in the benchmark calls. It reads the body, and does little else."""

from typing import Any

from fastapi import FastAPI, Request, Response

app = FastAPI()
recorded: list[bytes] = []


@app.post("/")
async def play(request: Request) -> Any:
    state = await request.json()
    if "environment" in state:
        return {"action": 0}
    return {"angle": 60 if state["active_bot_id"] == "left" else 120, "power": 0.3}


@app.post("/record")
async def record(request: Request) -> Any:
    recorded.append(await request.body())
    return await play(request)


@app.get("/recorded")
async def play_back() -> Response:
    return Response(b"\n".join(recorded))
