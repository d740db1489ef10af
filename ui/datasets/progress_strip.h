#pragma once

#include <QWidget>

class QProgressBar;

namespace pal {
struct Progress;
}

namespace pal::ui {

class Desk;
class ElidedLabel;

/// How far this window's runs are, with Pause and Cancel. It is hidden while there are none.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(Desk& desk);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showProgress(const Progress& progress);

    Desk& m_desk;
    QProgressBar* m_bar;
    ElidedLabel* m_text;
};

} // namespace pal::ui
