//! Tracked tanks with radar, played live over WebSocket.
