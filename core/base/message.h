#pragma once

#include <QString>

namespace pal {

enum class Role { System, User, Assistant };

struct Message {
    Role role = Role::User;
    QString text;

    bool operator==(const Message&) const = default;
};

inline QString roleName(Role role) {
    return role == Role::System ? "system" : role == Role::User ? "user" : "assistant";
}

} // namespace pal
