#pragma once

#include <QString>

namespace pal::answer {

/// Without Markdown's emphasis, LaTeX's commands and GSM8K's calculator notes, and with plain digits and signs.
QString plainText(QString text);

/// With ASCII for other scripts' digits, the minus signs, ½ and raised digits.
QString plainDigits(const QString& text);

/// In quotation marks and cut short, for a message.
QString quoted(const QString& text);

} // namespace pal::answer
