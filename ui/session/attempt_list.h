#pragma once

#include "core/prompt/template.h"
#include "core/solve/solution.h"
#include "ui/theme/theme.h"

#include <QAbstractListModel>

namespace pal::ui {

/// A row of the Attempts pane: one of the model's tries, or a program that the user edited.
struct Entry {
    enum class Stage : std::uint8_t { Writing, Waiting, Running, Done };

    int id = 0;
    bool isEdit = false;
    Stage stage = Stage::Writing;
    QString author;
    Inputs inputs; ///< What it answers.
    Attempt attempt;
    Environment environment;
    std::optional<QString> programBefore; ///< What its changes are shown against.
    bool isProse = false;                 ///< Its method runs no program.
    int samples = 1;
    int votes = 0; ///< How many of the samples gave its answer.
    bool isOutvoted = false;
    bool isWhatIf = false;     ///< An edit that follows a number retyped in the question.
    std::optional<int> partOf; ///< For an edit of a turn or a stage, the turn of that one's request.
    int follows = 0;           ///< The id of the edit after which this later stage was run again.

    [[nodiscard]] QString title() const;
    /// Its stage or its outcome, in a word or two.
    [[nodiscard]] QString state() const;
    [[nodiscard]] Colour tint() const;
};

/// The entries, and which one the panes show. The model's tries come first; the user's edits outlast a new run.
class AttemptList : public QAbstractListModel {
    Q_OBJECT

public:
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    [[nodiscard]] const QList<Entry>& entries() const { return m_entries; }
    /// These pointers last until the list next changes.
    [[nodiscard]] const Entry* find(int id) const;
    [[nodiscard]] const Entry* current() const { return find(m_currentId); }
    [[nodiscard]] int rowOf(int id) const;
    /// The turns that led to this one, and itself.
    [[nodiscard]] QList<Attempt> turnsUpTo(const Entry& last) const;

    /// Gives the entry an id, and returns that.
    int add(Entry entry);
    /// Does nothing if the entry has gone.
    void update(int id, const std::function<void(Entry&)>& change);
    void remove(int id);
    void removeModelAttempts();
    /// Puts each sample's tries together: first those samples, in that order, then the others.
    void groupSamples(const QList<int>& first);
    void select(int id);

    /// While they are, the panes show no answer, no hint and no step ahead.
    [[nodiscard]] bool isConcealed() const { return m_isConcealed; }
    void conceal(bool concealed);

signals:
    /// Another entry was selected, or the selected one changed.
    void currentChanged();
    void concealedChanged();

private:
    QList<Entry> m_entries;
    int m_currentId = 0;
    int m_lastId = 0;
    bool m_isConcealed = false;
};

} // namespace pal::ui
