#include "ui/access/access_mark.h"

#include "core/access/fetching.h"
#include "ui/access/access_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QSettings>
#include <QToolButton>

namespace pal::ui {
namespace {

constexpr qsizetype mostCharacters = 60;

/// Counts, where names would not fit: no kind of grant may be cut off the end.
QString grantsInBrief(const Access& access) {
    const QString whole = describeGrants(access);
    if (whole.size() <= mostCharacters) {
        return QObject::tr("Programs may %1").arg(whole);
    }
    QStringList counts;
    for (const auto& [kind, list] : {std::pair{QObject::tr("paths"), access.paths},
                                     {QObject::tr("variables"), access.variables},
                                     {QObject::tr("hosts"), access.hosts}}) {
        if (!list.isEmpty()) {
            counts << QString("%1 (%2)").arg(kind).arg(list.size());
        }
    }
    return QObject::tr("Programs are granted %1").arg(counts.join(", "));
}

} // namespace

AccessMark::AccessMark(Session& session, QSettings& settings)
    : m_session(session), m_settings(settings),
      m_open(makeAction(this, {"filesAndGrants", tr("Files and &Grants…"), "paperclip"}, [this] { openDialog(); })),
      m_revoke(makeAction(this, {"revokeGrants", tr("Revo&ke All Grants")},
                          [this] {
                              const Access given = accessInForce().access;
                              m_session.give({.files = given.files, .venv = given.venv});
                          })),
      m_summary(new QToolButton), m_revokeButton(raisedButton(m_revoke)) {
    m_summary->setObjectName("accessMark");
    // In large type it gives way, and does not widen the window.
    m_summary->setMinimumWidth(fontMetrics().averageCharWidth() * 20);
    m_summary->setAutoRaise(true);
    m_summary->setFocusPolicy(Qt::TabFocus);
    m_summary->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(smallGap);
    row->addWidget(m_summary);
    row->addWidget(m_revokeButton);

    connect(m_summary, &QToolButton::clicked, m_open, &QAction::trigger);
    connect(&session, &Session::accessChanged, this, &AccessMark::showAccess);
    connect(&session.document, &TemplateDocument::analysed, this, &AccessMark::showAccess);
    connect(&session, &Session::modelAsked, this, forgetFetched);
    if (Access access = accessInForce().access;
        access.venv.isEmpty() && useVenv(access, settings.value("venv").toString())) {
        session.give(access);
    }
    showAccess();
}

void AccessMark::openDialog() {
    if (m_dialog == nullptr) {
        auto* dialog = new AccessDialog(m_session, this);
        connect(dialog, &AccessDialog::venvChosen, this,
                [this](const QString& folder) { m_settings.setValue("venv", folder); });
        m_dialog = dialog;
    }
    m_dialog->show();
    m_dialog->raise();
}

void AccessMark::showAccess() {
    const Access given = accessInForce().access;
    const QStringList missing = missingFiles(m_session);
    const auto brief = [](const QStringList& names) { return abridged(names.join(", "), mostCharacters / 2); };
    QStringList parts;
    if (given.hasGrants()) {
        parts << grantsInBrief(given);
    }
    if (!missing.isEmpty()) {
        parts << tr("Needs %1").arg(brief(missing));
    } else if (!given.files.isEmpty()) {
        parts << tr("Attached: %1").arg(brief(given.files.keys()));
    }
    if (!given.venv.isEmpty()) {
        parts << tr("Virtual environment");
    }
    m_summary->setText(parts.isEmpty() ? tr("No files or grants") : parts.join(" · ").replace('&', "&&"));
    m_summary->setIcon(given.hasGrants()    ? icon("unlock-fill", Colour::Warning)
                       : !missing.isEmpty() ? icon("exclamation-triangle-fill", Colour::Warning)
                                            : icon("paperclip", Colour::Muted));
    m_summary->setToolTip(
        plainToolTip(given.hasGrants() ? tr("Programs may %1.").arg(describeGrants(given)) : tr("Files and Grants")));
    m_revoke->setEnabled(given.hasGrants());
    m_revokeButton->setVisible(given.hasGrants());
}

} // namespace pal::ui
