#pragma once

#include "core/answer/document/datum.h"
#include "ui/session/attempt_list.h"
#include "ui/widgets/message_bar.h"

#include <QCoroTask>
#include <QDialog>
#include <QImage>

class QTabWidget;

namespace pal::ui {

/// The selected attempt's result with room to read it: a tab for each view of its answer, and for each artifact.
class ResultWindow : public QDialog {
    Q_OBJECT

public:
    ResultWindow(const AttemptList& attempts, QWidget* parent);

    /// Whether it has more to show than the Answer pane does.
    static bool isWorthOpening(const Entry& entry);

private:
    struct Shown {
        std::optional<QString> answer;
        QString response;
        Format format = Format::Plain;
        QList<Artifact> artifacts;
    };
    struct Page {
        enum class View : std::uint8_t { Table, Tree, Text, Figure };
        View view = View::Text;
        QString title;
        QString fileName;
        QByteArray bytes; ///< What is copied and saved.
        std::shared_ptr<const Datum> datum;
        QStringList columns;
        QImage image;
    };

    static QList<Page> pagesOf(const Shown& shown);
    QCoro::Task<> refresh();
    void showPages(const QList<Page>& pages);
    QWidget* viewOf(const Page& page);
    void describePage();
    void copy();
    QCoro::Task<> save();

    const AttemptList& m_attempts;
    QTabWidget* m_tabs;
    TextLabel* m_empty = makeEmptyState();
    ElidedLabel* m_caption = new ElidedLabel;
    MessageBar* m_message = new MessageBar("resultMessage");
    QAction* m_copy;
    QAction* m_save;
    Shown m_shown;
    QList<Page> m_pages;
    QString m_chosenTitle; ///< Of the tab that the user last chose, which outlasts a run.
    int m_reading = 0;
};

} // namespace pal::ui
