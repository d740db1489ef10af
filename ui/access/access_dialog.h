#pragma once

#include "core/access/giving.h"

#include <QDialog>

#include <functional>

class QBoxLayout;

namespace pal::ui {

class MessageBar;
class Session;

/// All that programs are given. Each change holds at once.
class AccessDialog : public QDialog {
    Q_OBJECT

public:
    AccessDialog(Session& session, QWidget* parent);

signals:
    void venvChosen(const QString& folder);

private:
    using Change = std::function<Result<>(Access&)>;
    using Grant = Result<> (*)(Access&, const QString&);

    QBoxLayout* addSection(QBoxLayout& page, const QString& title, const QString& purpose,
                           const QList<QWidget*>& controls);
    QList<QWidget*> typedGrant(const char* name, const QString& example, Grant grant);
    void addRow(QBoxLayout& rows, const QString& name, const QString& detail, QWidget* control);
    QWidget* removeButton(const QString& name, const std::function<void(Access&)>& remove);
    void showAccess();

    bool change(const Change& how);
    void chooseFiles(const QString& name);
    void chooseVenv(const QString& folder);

    Session& m_session;
    MessageBar* m_message;
    QBoxLayout* m_files = nullptr;
    QBoxLayout* m_paths = nullptr;
    QBoxLayout* m_variables = nullptr;
    QBoxLayout* m_hosts = nullptr;
    QBoxLayout* m_venv = nullptr;
};

/// The files that the template being edited needs, and that are not attached.
QStringList missingFiles(const Session& session);

} // namespace pal::ui
