#pragma once

#include "ui/widgets/labels.h"

#include <functional>

class QBoxLayout;
class QHBoxLayout;
class QProgressBar;
class QToolButton;

namespace pal::ui {

/// A message in place, with buttons that help. It is hidden while it has nothing to say.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Note, Doubt, Problem };
    struct Offer {
        QString text;
        std::function<void()> accept;
    };

    explicit MessageBar(const char* name);

    void say(Kind kind, const QString& text, const QList<Offer>& offers = {});
    void setProgress(double fraction, const QString& text);
    void clear();

    /// Empty while it is hidden.
    [[nodiscard]] QString text() const { return m_text->text(); }

signals:
    void dismissed();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void arrange();

    Kind m_kind = Kind::Note;
    TextLabel* m_text = new TextLabel;
    QProgressBar* m_progress;
    QBoxLayout* m_flow;
    QHBoxLayout* m_offers;
    QToolButton* m_close;
};

} // namespace pal::ui
