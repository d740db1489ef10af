#pragma once

#include "core/eval/run.h"

#include <QWidget>

namespace pal::ui {

class ElidedLabel;

/// A run's figures at a glance.
class SummaryStrip : public QWidget {
    Q_OBJECT

public:
    SummaryStrip();

    void showRun(const Run& run);

private:
    struct Tile {
        ElidedLabel* title;
        ElidedLabel* figure;
        ElidedLabel* detail;

        void show(const QString& figureText, const QString& detailText) const;
    };

    Tile addTile(const char* name, const QString& title, int share);

    Tile m_accuracy{};
    Tile m_first{};
    Tile m_tokens{};
    Tile m_cost{};
    Tile m_time{};
};

} // namespace pal::ui
