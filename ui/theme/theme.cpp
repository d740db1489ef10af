#include "ui/theme/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

#include <array>

namespace pal::ui {
namespace {

struct Shades {
    QRgb light;
    QRgb dark;

    [[nodiscard]] QColor of(bool isDark) const { return isDark ? dark : light; }
};

// In the order of Colour.
constexpr std::array<Shades, 18> namedColours{{
    {0x1d2129, 0xe4e7ec}, // Text
    {0x59626f, 0xa3abb8}, // Muted
    {0xa9b0ba, 0x626a77}, // Faint
    {0xd3d7de, 0x3d424c}, // Border
    {0x1a5cc8, 0x86b7ff}, // Accent
    {0x146c2e, 0x6fd48b}, // Pass
    {0xb3261e, 0xff9a90}, // Fail
    {0x855600, 0xf0c05a}, // Warning
    {0xe8f0fd, 0x22314a}, // InfoFill
    {0xe0f5e5, 0x1d3626}, // PassFill
    {0xfde9e7, 0x452524}, // FailFill
    {0xfff3c9, 0x403718}, // ChangedFill
    {0xe0ebfd, 0x263a58}, // StepFill
    {0x8a2bb0, 0xd7a3f5}, // Keyword
    {0x146c2e, 0x9bd89a}, // String
    {0xa24400, 0xf5b380}, // Number
    {0x59626f, 0xa3abb8}, // Comment
    {0x1a5cc8, 0x86b7ff}, // Function
}};

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QColor shade(Colour name, bool dark) {
    return namedColours.at(static_cast<std::size_t>(name)).of(dark);
}

QPalette makePalette(bool dark) {
    QPalette palette(Shades{0xf6f7f9, 0x353a43}.of(dark), Shades{0xf1f2f5, 0x292d34}.of(dark));
    const QColor base = Shades{0xffffff, 0x1d2025}.of(dark);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shade(Colour::Text, dark));
        palette.setColor(QPalette::Disabled, role, Shades{0x9aa1ac, 0x6d7480}.of(dark));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, palette.color(QPalette::Window));
    palette.setColor(QPalette::PlaceholderText, shade(Colour::Muted, dark));
    palette.setColor(QPalette::Highlight, Shades{0x1a5cc8, 0x3669b8}.of(dark));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, shade(Colour::Accent, dark));
    return palette;
}

/// Fusion's own outline is lost on a dark palette.
class OutlinedBoxes final : public QProxyStyle {
public:
    OutlinedBoxes() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox) {
            painter->save();
            painter->setPen(colour(Colour::Faint));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
    }
};

class TintedIcon final : public QIconEngine {
public:
    TintedIcon(QString name, Colour tint) : m_name(std::move(name)), m_tint(tint) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(m_name, m_tint); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(":/icons/" + m_name + ".svg").render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), mode == QIcon::Disabled
                                           ? QApplication::palette().color(QPalette::Disabled, QPalette::Text)
                                           : colour(m_tint));
        return image;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, rect);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_name;
    Colour m_tint;
};

} // namespace

void applyTheme(Theme theme) {
    // Qt 6.4 tells the desktop's preference only through the palette that the program starts with.
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle(new OutlinedBoxes);
        return dark;
    }();
    QApplication::setPalette(makePalette(theme == Theme::System ? systemIsDark : theme == Theme::Dark));
}

QColor colour(Colour name) {
    return shade(name, isDark(QApplication::palette()));
}

QIcon icon(const QString& name, Colour tint) {
    return QIcon(new TintedIcon(name, tint));
}

QFont codeFont() {
    QFont font;
    font.setFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
    font.setStyleHint(QFont::Monospace);
    return font;
}

QFont readingFont(QFont beside) {
    beside.setPointSizeF(std::max(beside.pointSizeF(), QApplication::font().pointSizeF() * 1.15));
    return beside;
}

QFont codeFont(const QFont& beside) {
    QFont font = codeFont();
    font.setPointSizeF(beside.pointSizeF());
    return font;
}

} // namespace pal::ui
