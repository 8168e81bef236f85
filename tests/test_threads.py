from concurrent.futures import ThreadPoolExecutor

import grader


def test_many_threads_get_the_reports_that_one_thread_gets(attempts, write_exercise):
    sources = [it.read_bytes() for it in sorted(attempts.glob("[c-dk-p]*.py"))]
    # The second exercise is new, so its answer key is first made while the threads race.
    exercises = [
        grader.load("nearest-neighbour"),
        grader.load(write_exercise("[[check]]", "print(1)")),
    ]
    jobs = [(exercise, source) for source in sources for exercise in exercises]
    with ThreadPoolExecutor(16) as threads:
        together = list(threads.map(lambda job: grader.grade(*job), jobs * 3))
    alone = [grader.grade(*job) for job in jobs]
    assert together == alone * 3
    assert len({report.to_json() for report in alone}) > len(sources)
