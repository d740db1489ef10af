#pragma once

#include "core/eval/run.h"
#include "ui/widgets/pane.h"

class QTabBar;

namespace pal::ui {

class Desk;
class MessageBar;
class SummaryStrip;
class TextView;

/// The shown run: its figures above its rows, its comparison, its charts and its record.
class ResultsPane : public Pane {
    Q_OBJECT

public:
    explicit ResultsPane(Desk& desk);

private:
    enum Tab : std::uint8_t { Rows, Compare, Charts, Record };

    void buildTabs();
    void showRun();
    void showState(const Run& run);
    void showRecord(const Run& run);

    Desk& m_desk;
    MessageBar* m_state;
    SummaryStrip* m_summary;
    QTabBar* m_tabs;
    TextView* m_record;
    QString m_stateSaid;
};

} // namespace pal::ui
