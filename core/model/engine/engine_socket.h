#pragma once

#include <QJsonObject>
#include <QProcessEnvironment>

#include <optional>

class QLocalSocket;

// What the engine's keeper and its clients share. They exchange JSON objects, one to a line. A client sends one:
//
//   {"do": "use", "program", "file", "stamp"}  holds the engine with that model, from "ready" until it hangs up
//   {"do": "stay"}                             keeps the engine loaded until it hangs up
//   {"do": "describe"}, {"do": "stop"}
//
// The keeper's replies have a "state": "waiting", "loading", "empty", "stopped", "ready" with a "port" and "key", and
// "failed" (to load) or "ended" (while in use) with a "cause".
namespace pal {

/// One for each user and data folder. It is an abstract name, which only one process can hold and none leaves behind.
QString engineSocketName();
/// Anyone may connect to an abstract name or take it, so each end asks the kernel who the other is.
bool isOwnUser(const QLocalSocket& socket);

void sendMessage(QLocalSocket& socket, const QJsonObject& message);
std::optional<QJsonObject> takeMessage(QLocalSocket& socket);

/// Ours, without the user's keys or any setting of llama.cpp's, one of which could switch on its shell tool.
QProcessEnvironment engineEnvironment();

} // namespace pal
