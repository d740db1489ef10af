#pragma once

#include "core/base/message.h"
#include "core/exchange/exchange.h"

#include <QMap>

namespace pal::exchange {

/// In a draft, an input's place is its name between these noncharacters, since a brace there is always plain text.
constexpr QChar slotStart{0xFDD0};
constexpr QChar slotEnd{0xFDD1};

QString slotFor(const QString& name);
/// Each once, in the order of its last use.
QStringList slotNames(const QString& text);
/// Names that people give the question, the likeliest first.
const QStringList& questionNames();

int lineAt(const QString& text, qsizetype offset);

struct Setting {
    QString key;
    QString yaml; ///< On one line.
};

struct Turn {
    Role role = Role::User;
    QString text;
    QString expected; ///< Of the example that this turn ends.
};

/// A prompt as read from another format, before it is fitted to a template's rules.
struct Draft {
    QString name;
    QList<Turn> turns;
    QList<Setting> settings;
    QMap<QString, QList<Setting>> inputs; ///< What is known of each: type, description, default.
    QStringList losses;

    /// A role that templates lack becomes the nearest one, which is named as a loss.
    Role roleFor(const QString& foreignRole);
};

Result<Converted> toTemplate(Draft draft);

} // namespace pal::exchange
