#pragma once

#include "ui/widgets/labels.h"

#include <QBoxLayout>

namespace pal::ui {

/// A titled part of the window: a slim header, and under it content that reaches the edges.
class Pane : public QWidget {
public:
    explicit Pane(const QString& title);

protected:
    void paintEvent(QPaintEvent* event) override;

    void setTitle(const QString& title);
    QHBoxLayout* header() { return m_header; }
    QVBoxLayout* body() { return m_body; }
    /// Quiet text after the title. It takes the header's spare room.
    ElidedLabel* subtitle() { return m_subtitle; }

private:
    QHBoxLayout* m_header = new QHBoxLayout;
    QVBoxLayout* m_body = new QVBoxLayout(this);
    TextLabel* m_heading = new TextLabel;
    ElidedLabel* m_subtitle = new ElidedLabel;
};

} // namespace pal::ui
