#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

namespace pal::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

void applyTheme(Theme theme);

/// Every colour that the palette has no role for. Each has a light and a dark form.
enum class Colour : std::uint8_t {
    Text,
    Muted,
    Faint,
    Border,
    Accent,
    Pass,
    Fail,
    Warning,
    InfoFill,
    PassFill,
    FailFill,
    ChangedFill,
    StepFill,
    Keyword,
    String,
    Number,
    Comment,
    Function,
};

QColor colour(Colour name);
/// One of the bundled icons. It takes its tint from the theme each time that it is drawn.
QIcon icon(const QString& name, Colour tint = Colour::Text);
/// A widget with this font takes its size from its parent.
QFont codeFont();
QFont codeFont(const QFont& beside);
/// For paragraphs. Small type grows a little, and large type stays.
QFont readingFont(QFont beside);

/// The one scale of spacing, in pixels.
constexpr int smallGap = 4;
constexpr int gap = 8;
constexpr int largeGap = 12;

} // namespace pal::ui
