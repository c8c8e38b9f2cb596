"""Problems as API replies."""

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from drf_standardized_errors.formatter import ExceptionFormatter
from drf_standardized_errors.handler import ExceptionHandler
from drf_standardized_errors.types import Error, ErrorType
from rest_framework.exceptions import APIException, NotFound

from rules.problems import Invalid, Problem, TooLarge, TooOften

NOT_FOUND = "There is no such thing here, or it is not yours to see."


class ProblemReply(APIException):
    def __init__(self, problem: Problem) -> None:
        super().__init__(str(problem))
        self.problem = problem
        self.status_code = problem.status
        # This becomes the header Retry-After.
        self.wait = problem.wait_seconds if isinstance(problem, TooOften) else None


class ProblemHandler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, Http404):
            return NotFound(NOT_FOUND)
        if isinstance(exc, RequestDataTooBig):
            return ProblemReply(TooLarge.body())
        if isinstance(exc, Problem):
            return ProblemReply(exc)
        return super().convert_known_exceptions(exc)


class ProblemFormatter(ExceptionFormatter):
    def get_error_type(self) -> ErrorType:
        if isinstance(self.exc, ProblemReply) and isinstance(self.exc.problem, Invalid):
            return "validation_error"
        return super().get_error_type()

    def get_errors(self) -> list[Error]:
        if isinstance(self.exc, ProblemReply):
            return [Error(*fault) for fault in self.exc.problem.faults]
        return super().get_errors()
