#pragma once

#include "core/author/variant.h"
#include "ui/datasets/desk.h"

namespace pal::ui {

/// Carries out the Data menu's commands on the shown run, and enables those that can act.
class RunCommands : public QObject {
    Q_OBJECT

public:
    RunCommands(Desk& desk, QWidget& page);

    void importReplies();

private:
    void enable();
    void rerun(const Run& run, Repeat which, const ModelChoice& model);
    void vary(const Run& run, Alteration::Kind kind);
    void regrade(const Run& run, const std::optional<QString>& check);
    void exportAs(const Run& run, int format);
    void rename(const Run& run);
    void remove(const Run& run);

    Desk& m_desk;
    QWidget& m_page;
    QString m_folder;
};

} // namespace pal::ui
