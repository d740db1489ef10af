#include "tests/optimise/pupil.h"

#include "tests/support/suite.h"

#include <QRegularExpression>

#include <array>

namespace pal::test::pupil {
namespace {

struct Kind {
    const char* wording;
    const char* word; ///< Found in no other kind, nor in a shipped example.
    const char* sign;
    int (*answer)(int);
};

const std::array<Kind, 4> kinds{{
    {"A jar holds %1 marbles and gets 7 more. How many marbles is that?", "marbles", "+", [](int n) { return n + 7; }},
    {"A lawn is %1 metres by 7. What is the lawn's area?", "lawn", "*", [](int n) { return n * 7; }},
    {"A tram at speed %1 slows by 7. What is the tram's speed?", "tram", "-", [](int n) { return n - 7; }},
    {"Put %1 eggs in boxes of 7. How many eggs stay over?", "eggs", "%", [](int n) { return n % 7; }},
}};
/// So that a question's number is told from every other in a prompt.
constexpr int offset = 1000;

const Kind& kindOf(int number) {
    return kinds.at(number % kinds.size());
}

} // namespace

QString question(int number) {
    return QString(kindOf(number).wording).arg(offset + number);
}

QString dataset(int first, int last) {
    QString text = "question,answer\n";
    for (int number = first; number <= last; ++number) {
        text += QString("%1,%2\n").arg(question(number)).arg(kindOf(number).answer(offset + number));
    }
    return scratchFile(QString("pupil-%1-%2.csv").arg(first).arg(last), text.toUtf8());
}

int askedIn(const ReceivedRequest& request) {
    static const QRegularExpression last(R"((?s).*Q: \D*(1\d\d\d) )");
    return request.prompt().contains("sentences of advice") ? 0
                                                            : last.match(request.prompt()).captured(1).toInt() - offset;
}

Response reply(const ReceivedRequest& request) {
    const int number = askedIn(request);
    if (number == 0) {
        return Response::chat("What stays over is the remainder\nof a division.");
    }
    const Kind& kind = kindOf(number);
    const QString shown = request.prompt().section("Q: ", 0, -2);
    const bool isRight =
        &kind == &kinds.front() ||
        (&kind == &kinds.back() ? shown.contains("remainder") : shown.contains(kind.word) || number % 3 == 0);
    if (shown.contains("step by step")) {
        return Response::chat(
            QString("I count them.\nThe answer is %1.").arg(isRight ? kind.answer(offset + number) : 9));
    }
    return Response::chat(QString("```python\ngiven = %1\nanswer = given %2 7\n```")
                              .arg(offset + number)
                              .arg(isRight ? kind.sign : "//"));
}

} // namespace pal::test::pupil
