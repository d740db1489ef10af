#pragma once

#include "core/teach/lesson.h"

#include <QStandardItemModel>
#include <QWidget>

class QListView;

namespace pal::ui {

class MarkdownView;
class MessageBar;

/// The shipped lessons and the user's own, to choose from. Its parts are built when it is first shown.
class LessonsPage : public QWidget {
    Q_OBJECT

public:
    /// The page gives that action a button.
    explicit LessonsPage(QAction* exportAction);

    /// Starts a lesson from anywhere, or shows why it cannot be read.
    void open(const QString& path);
    /// The selected one.
    void start();
    void startFirst();
    void selectNext();
    [[nodiscard]] Result<Lesson> selected() const;

    QAction* const openAction;

signals:
    void wanted();
    void started(const pal::Lesson& lesson);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    void list();
    void startAt(const QString& source);
    void select(const QString& source);
    void showSelected();
    [[nodiscard]] QString selectedSource() const;

    QAction* m_export;
    QAction* m_start;
    QAction* m_edit;
    QStringList m_opened;
    QStringList m_sources;
    QStandardItemModel m_rows;
    QListView* m_list = nullptr;
    MarkdownView* m_details = nullptr;
    MessageBar* m_message = nullptr;
};

} // namespace pal::ui
