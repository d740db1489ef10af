#pragma once

#include "core/debug/inspect.h"
#include "ui/session/playback.h"
#include "ui/widgets/labels.h"

class QListView;

namespace pal::ui {

/// Each step that changed one value. Choosing a row goes to that step.
class HistoryView : public QWidget {
    Q_OBJECT

public:
    explicit HistoryView(Playback& playback);
    ~HistoryView() override;

    QCoro::Task<> follow(debug::ValuePath path, QString name);

private:
    class Changes;

    void dismiss();
    void markPresent();

    Playback& m_playback;
    Changes* m_changes;
    QListView* m_list;
    ElidedLabel* m_title = new ElidedLabel(Colour::Text);
    std::stop_source m_search;
};

} // namespace pal::ui
